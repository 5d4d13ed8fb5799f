"""Action rolls, and the other rolls of a score."""
