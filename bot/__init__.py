"""Tickwright. Only `bot.app.create_bot` and `bot.settings.Settings` are public."""
