"""Blocks, reports, and the operator's acts."""
