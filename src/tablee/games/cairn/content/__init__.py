"""What a pack can hold, and the rulebook's own packs (CC BY-SA 4.0, Yochai Gal)."""
