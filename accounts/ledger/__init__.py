"""Chips: every transfer, and a player's statement of them."""
