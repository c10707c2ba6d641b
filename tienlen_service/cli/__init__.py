"""The `tienlen` command."""
