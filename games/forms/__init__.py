"""The host's forms. A player's are drawn straight from the engine's options."""
