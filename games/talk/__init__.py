"""Table talk: chat between the players at a table."""
