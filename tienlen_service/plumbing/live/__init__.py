"""How a waiting client learns of a change."""
