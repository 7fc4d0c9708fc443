"""Pearl Divers, a tiny game that shows how to add one to Tablée."""
