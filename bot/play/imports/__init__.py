"""/import: a table's spreadsheets, Foundry actors and sheets, into a running campaign."""
