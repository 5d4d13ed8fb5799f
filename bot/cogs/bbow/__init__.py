"""The commands of BBOW."""
