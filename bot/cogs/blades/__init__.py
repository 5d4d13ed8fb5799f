"""The commands of Blades."""
