"""How deadly a fight is: exact for a duel, simulated for more."""
