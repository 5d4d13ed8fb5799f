"""Playing Blades, in either edition."""
