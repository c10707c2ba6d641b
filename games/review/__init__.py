"""Where each seat of a finished game lost stakes."""
