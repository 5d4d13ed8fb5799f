"""What a pasted or imported sheet, crew or faction means in Blades."""
