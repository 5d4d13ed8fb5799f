"""Earning ticks when a game session ends, and spending them."""
