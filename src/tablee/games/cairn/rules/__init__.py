"""The rules, one chapter a module."""
