"""Making characters: drafts, their review, random ones and files."""
