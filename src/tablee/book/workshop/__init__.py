"""The author's workshop: its page, and the commands that import, map and publish."""
