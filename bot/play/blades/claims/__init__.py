"""The claim map."""
