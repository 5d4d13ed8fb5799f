"""Blades sheets as people paste them."""
