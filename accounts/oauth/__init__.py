"""Apps, and how a player lets one in: OAuth 2, as RFC 9700 advises."""
