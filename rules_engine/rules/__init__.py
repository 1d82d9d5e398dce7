"""What a game is played by: house rules, sides and roles. Plain data, frozen into each game."""
