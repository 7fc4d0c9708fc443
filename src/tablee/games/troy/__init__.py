"""Le Jeu d’Aventure du Monde de Troy."""
