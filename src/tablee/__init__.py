"""An unofficial referee for Cairn, Le Monde de Troy and Défis Fantastiques gamebooks."""

__version__ = "0.1.0"
