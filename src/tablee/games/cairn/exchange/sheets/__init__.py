"""Characters and monsters in JSON: Kettlewright's, Foundry's and our own."""
