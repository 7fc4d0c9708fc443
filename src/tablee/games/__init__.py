"""The games that ship with Tablée, one folder each."""
