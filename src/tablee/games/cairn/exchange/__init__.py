"""Monsters, characters and packs, brought from elsewhere and taken away."""
