"""`python -m rules_engine`: rulings and deals for a game run somewhere else."""
