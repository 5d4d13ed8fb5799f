"""The people of the campaign who are no members of the party."""
