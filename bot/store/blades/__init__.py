"""The tables of Blades."""
