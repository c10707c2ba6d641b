"""Reviews: a bot's analysis of a finished game, showing which moves cost each seat stakes."""
