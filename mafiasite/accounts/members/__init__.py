"""What staff do for members: holding their names, renaming and suspending them."""
