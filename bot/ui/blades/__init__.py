"""Laying out Blades sheets."""
