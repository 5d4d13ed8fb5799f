"""Attacks, their odds, and the wounds that they share with spells."""
