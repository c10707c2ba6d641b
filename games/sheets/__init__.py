"""Score sheets, for tables that play with real cards."""
