"""Players, tokens, the ledger and notices. Knows nothing of cards: a game is only a UUID."""
