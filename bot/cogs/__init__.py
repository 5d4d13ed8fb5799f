"""Slash commands: read the options, call play. Internal."""
