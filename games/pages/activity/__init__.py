"""Post minimums and caps, absences and prods."""
