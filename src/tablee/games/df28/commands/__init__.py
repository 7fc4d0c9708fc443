"""What a reader does on the Adventure Sheet."""
