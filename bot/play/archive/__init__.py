"""A campaign as a file, and back. docs/export.md describes the format."""
