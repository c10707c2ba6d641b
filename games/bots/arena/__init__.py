"""Bots against bots, with no database: `tienlen arena`."""
