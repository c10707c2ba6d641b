"""What both apps stand on. Nothing here imports an app."""
