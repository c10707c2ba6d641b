"""Signatures, the log's arithmetic, and the checks that a player makes offline. No Django."""
