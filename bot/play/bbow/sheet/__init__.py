"""Making, changing and showing a BBOW sheet."""
