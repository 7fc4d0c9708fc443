from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Seat:
    """A person at the table. A reader alone with a book is their own game master."""

    id: str
    name: str
    is_gm: bool = False
    real_dice: bool = False

    def controls(self, owner: str | None) -> bool:
        """Whether this seat may act for a figure that has this owner."""
        return self.is_gm or owner == self.id


GM = Seat("gm", "GM", is_gm=True)
"""The seat that scripts and tests act from unless they name another."""

SPECTATOR = Seat("spectator", "")
"""The shared screen: it sees what every player may see, and does nothing."""
