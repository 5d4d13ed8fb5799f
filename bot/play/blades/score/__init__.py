"""A score, from the plan to the entanglement."""
