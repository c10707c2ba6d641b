"""The search, compiled by numba. Import it only where a bot thinks: numba is large and slow."""
