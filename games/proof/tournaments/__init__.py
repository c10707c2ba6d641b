"""What a tournament's seed decides, and checking its record (see docs/formats.md).

The service and the verifier run this same code. Every record of a released format must go on
verifying, so another way to draw or to rank needs a new format beside them.
"""
