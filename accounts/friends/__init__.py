"""Friends, and finding players by name."""
