"""Ratings, profiles and the leaderboard."""
