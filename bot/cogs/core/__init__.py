"""How a command or a press gets from Discord to play and back."""
