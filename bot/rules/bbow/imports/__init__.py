"""BBOW sheets as people paste them."""
