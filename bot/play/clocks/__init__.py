"""Clocks, in every game."""
