"""Making and running a campaign."""
