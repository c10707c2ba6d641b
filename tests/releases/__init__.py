"""What each release stored and offered, and the tests that today's code honours it.

Each folder here is made once, by `python -m tests.releases.keep NAME COMMIT`, and never edited.
"""
