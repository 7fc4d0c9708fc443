"""Three coins, the shop and wages."""

from dataclasses import dataclass, replace
from typing import Annotated

from annotated_types import Interval

from tablee.engine import Command, GmCommand, Id, Line, Phrase, Refusal, Turn
from tablee.games.cairn.content.library import library, required
from tablee.games.cairn.content.model import Item
from tablee.games.cairn.rules import inventory
from tablee.games.cairn.rules.body import require_alive
from tablee.games.cairn.rules.gear import announce_gift
from tablee.games.cairn.rules.secrets import tell
from tablee.games.cairn.rules.sheet import party, slots_used
from tablee.games.cairn.state import COPPER_IN_GOLD, COPPER_IN_SILVER, Character, Settings, Stash
from tablee.games.cairn.wording import Refused, Term, Told

MAX_COINS = 10_000_000
Coins = Annotated[int, Interval(ge=0, le=MAX_COINS)]
WORTH = {"gold": COPPER_IN_GOLD, "silver": COPPER_IN_SILVER, "copper": 1}


def in_coins(copper: int) -> dict[str, int]:
    """C-INV-5."""
    gold, rest = divmod(copper, COPPER_IN_GOLD)
    return {"gold": gold, "silver": rest // COPPER_IN_SILVER, "copper": rest % COPPER_IN_SILVER}


def amount(copper: int) -> tuple[Phrase, ...]:
    counts = zip((Term.GP, Term.SP, Term.CP), in_coins(copper).values(), strict=True)
    return tuple(coin(count=count) for coin, count in counts if count) or (Term.GP(count=0),)


def price_of(item: Item) -> int:
    return round((item.price or 0) * COPPER_IN_GOLD)


def _spend(turn: Turn, holder: inventory.Holder, copper: int) -> None:
    if copper > holder.coins:
        raise Refusal(Refused.TOO_POOR(amount=amount(copper), purse=amount(holder.coins)))
    turn.change(holder, coins=holder.coins - copper)


@dataclass(frozen=True)
class Buy(Command):
    """Buy an item of the price list, by id or name. With no room on the buyer, it goes on their cart or mount."""

    character: Id
    item: Line

    def run(self, turn: Turn) -> None:
        buyer, known = turn.own(Character, self.character), library(turn.world)
        require_alive(buyer)
        if not (turn.seat.is_gm or turn.world.only(Settings).shop_open):
            raise Refusal(Refused.SHOP_CLOSED())
        item = required(known.for_sale, self.item)
        _spend(turn, buyer, price_of(item))
        tell(turn, buyer, Told.BUYS(name=buyer.name, item=item.name, amount=amount(price_of(item))), rule="C-INV-5")
        bought = inventory.fresh_copy(item, turn.new_id(), known)
        if slots_used(replace(buyer, gear=(*buyer.gear, bought))) > buyer.slots:
            bought = inventory.stowed(bought, buyer.gear) or bought
        inventory.set_gear(turn, buyer, (*buyer.gear, bought))


@dataclass(frozen=True)
class GiveCoins(Command):
    """Move coins between characters, or to or from the `stash`. With no `to`, they are spent."""

    holder: Id
    to: Id = ""
    gold: Coins = 0
    silver: Coins = 0
    copper: Coins = 0

    def run(self, turn: Turn) -> None:
        giver = inventory.own_holder(turn, self.holder)
        if not (copper := sum(getattr(self, coin) * worth for coin, worth in WORTH.items())):
            raise Refusal(Refused.NO_AMOUNT())
        _spend(turn, giver, copper)
        if self.to:
            taker = announce_gift(turn, giver, self.to, amount(copper))
            turn.change(taker, coins=taker.coins + copper)
        else:
            inventory.tell_holder(turn, giver, Told.SPENDS(name=inventory.name_of(giver), amount=amount(copper)))


@dataclass(frozen=True)
class ShareCoins(GmCommand):
    """Split the stash's coins among the player characters and the hirelings who work for a share (C-CRE-9)."""

    def run(self, turn: Turn) -> None:
        stash = turn.world.only(Stash)
        sharers = [
            each for each in party(turn.world) if each.role == "pc" or (each.role == "hireling" and not each.wage)
        ]
        if not sharers or stash.coins < len(sharers):
            raise Refusal(Refused.NOTHING_TO_SHARE())
        share, left = divmod(stash.coins, len(sharers))
        turn.change(stash, coins=left)
        for each in sharers:
            turn.change(each, coins=each.coins + share)
        turn.record(Told.SHARED(amount=amount(share), names=tuple(each.name for each in sharers)), rule="C-CRE-9")


def pay_wages(turn: Turn, days: int) -> None:
    """The employer pays, or the stash when there is none alive. What cannot be paid is owed."""
    for hired in party(turn.world):
        hired = turn.fresh(hired)
        if hired.role != "hireling" or not (due := hired.owed + days * hired.wage * COPPER_IN_GOLD):
            continue
        employer = turn.world.find(Character, hired.employer)
        payer = employer if employer and employer.condition != "dead" else turn.world.only(Stash)
        paid = min(due, payer.coins)
        turn.change(payer, coins=payer.coins - paid)
        turn.change(hired, coins=hired.coins + paid, owed=due - paid)
        if paid:
            turn.record(Told.PAID(name=hired.name, amount=amount(paid)), rule="C-CRE-9")
        if due > paid:
            turn.record(Told.UNPAID(name=hired.name, amount=amount(due - paid)), rule="C-CRE-9", tone="bad")
