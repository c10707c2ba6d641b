"""Telling players what has happened, by webhook, push and mail."""
