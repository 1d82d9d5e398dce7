"""The proof of a fair deal: how a seed is made, and how anyone checks it afterwards."""
