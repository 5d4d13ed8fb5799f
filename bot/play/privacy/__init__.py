"""What is kept about a person, and for how long. docs/privacy.md is the promise."""
