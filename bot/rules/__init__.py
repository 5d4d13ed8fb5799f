"""The games, as pure functions and frozen values. Internal."""
