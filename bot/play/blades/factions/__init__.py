"""The factions of the city."""
