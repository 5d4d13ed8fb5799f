"""Tables, the engine, the transaction and the journal. Internal."""
