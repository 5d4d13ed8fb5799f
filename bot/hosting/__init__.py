"""The commands of whoever hosts the bot. Internal."""
