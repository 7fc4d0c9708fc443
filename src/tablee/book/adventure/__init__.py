"""The adventure that comes with Tablée, in French and in English. Both files hold the same mechanics."""

from pathlib import Path


def path(language: str) -> Path:
    return Path(__file__).with_name(f"{language}.md")
