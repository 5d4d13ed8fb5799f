"""What is marked on a character: numbers, stress, trauma, harm and armour."""
