"""Consequences, and resisting them."""
