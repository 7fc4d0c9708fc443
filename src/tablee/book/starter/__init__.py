"""The small commented book that an author starts from."""

from pathlib import Path


def starter_text(language: str) -> str:
    return Path(__file__).with_name(f"{language}.md").read_text(encoding="utf-8")
