"""What a pasted or imported sheet means in BBOW."""
