"""Packs: a game's content as data. docs/packs.md describes the file."""
