"""Tables, seats and journals in SQLite or PostgreSQL, behind one interface."""
