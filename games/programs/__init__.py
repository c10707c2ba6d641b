"""Accounts that programs play: becoming one, finding one, and with whom one may sit."""
