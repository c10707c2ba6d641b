"""Signs that a caller is there, for whoever needs to know."""

from django.dispatch import Signal

WAITING_EVERY = 10

calling = Signal()
"""Sent with `player`, freshly read, on each call that is signed in."""
waiting = Signal()
"""Sent every `WAITING_EVERY` seconds with `callers`, who have a stream or a long poll here."""

PULSE_EVERY = 0.5

serving = Signal()
"""Sent by a web process every `PULSE_EVERY` seconds, with its `process` id, whether it is
`behind` and for how long it has `held_up` a move, from a thread that serves moves."""
leaving = Signal()
"""Sent with `process` by a web process that stops in good order."""
