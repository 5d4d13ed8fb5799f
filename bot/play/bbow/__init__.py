"""What people do in BBOW."""
