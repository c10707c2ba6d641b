"""Learns the networks by self-play: `python -m games.bots.training`."""
