"""Clubs: a private home for a family's or some friends' tables, events and standings."""
