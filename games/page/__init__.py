"""The built-in page, whose code is in games/static/page, and the browsable API document."""
