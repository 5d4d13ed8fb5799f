"""What every game does with a character."""
