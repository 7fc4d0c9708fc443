"""Défis Fantastiques 28: its rules, and an Adventure Sheet to keep beside the printed book."""
