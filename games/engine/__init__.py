"""The rules of Tiến Lên as plain, immutable Python. Nothing here imports Django."""
