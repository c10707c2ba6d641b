"""Signs that a caller is there, for whoever needs to know."""

from django.dispatch import Signal

WAITING_EVERY = 10

calling = Signal()
"""Sent with `player`, freshly read, on each call that is signed in."""
waiting = Signal()
"""Sent every `WAITING_EVERY` seconds with `callers`, who have a stream or a long poll here."""
