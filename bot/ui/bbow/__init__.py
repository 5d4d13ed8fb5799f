"""The replies of BBOW that are more than a report."""
