"""Downtime, between one score and the next."""
