"""What is built on the journal."""
