"""Cairn, first edition, by Yochai Gal."""
