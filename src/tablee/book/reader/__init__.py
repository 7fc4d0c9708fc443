"""The reader: a book played on the engine, one stop at a time."""
