"""`tienlen bot`: an arena player on a running service, through the Python client."""
