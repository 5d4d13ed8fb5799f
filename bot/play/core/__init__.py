"""The mechanisms that all of play stands on: the table, reports, presses, cards, the turn."""
