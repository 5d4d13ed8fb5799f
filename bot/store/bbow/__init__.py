"""The tables of BBOW."""
