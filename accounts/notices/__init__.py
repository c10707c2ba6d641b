"""Telling players what has happened, in their feeds and by webhook, push and mail."""
