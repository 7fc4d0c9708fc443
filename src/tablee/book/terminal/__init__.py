"""Reading and checking a book in a terminal."""
