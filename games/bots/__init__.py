"""Players that see one seat's view and the public history. Nothing here imports Django."""
