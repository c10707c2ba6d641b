"""Messages between those who sit at a table."""
