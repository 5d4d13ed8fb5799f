"""The Blades rules. Whatever differs between editions is read from an `Edition`."""
