"""The rules, by chapter, each with its commands."""
