"""Reads what a table brings with it: pasted sheets, spreadsheets, and zips of files."""
