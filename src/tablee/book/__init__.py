"""Gamebooks that play themselves: compile, read, check, solve and publish."""
