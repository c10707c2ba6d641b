"""The built-in page, whose code is in static/page, and the browsable API document."""
