"""Live updates: how writers and views tell the front what changed and who waits for it."""
