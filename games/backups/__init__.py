"""Backups, restores and upgrades, and what must hold of a database before it is used."""
