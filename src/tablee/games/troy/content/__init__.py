"""The rulebook’s lists, and what packs add to them."""
