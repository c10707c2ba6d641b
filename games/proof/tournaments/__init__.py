"""What a tournament's seed decides, and checking its record (see docs/tournaments.md).

The service and the verifier run this same code. Every record of `tienlen-tournament/1` must
go on verifying, so another way to draw or to rank needs a new format beside this one.
"""
