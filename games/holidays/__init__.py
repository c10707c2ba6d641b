"""Going away and coming back, and what that does to a player's games."""
