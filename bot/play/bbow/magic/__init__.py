"""Casting, and the spellbook."""
