"""Where the sweep starts. Between them, the scenes of a game lead to every one of its panels."""

import base64
import json
import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass

from tests.bots import Bot, call
from tests.kit.adventures.texts import TEXTS


def _as_it_starts(gm, seat):
    pass


@dataclass(frozen=True)
class Table:
    game: str
    starter: str
    prepare: Callable = _as_it_starts
    as_player: bool = False
    real_dice: bool = False

    @property
    def on_phone(self):
        return self.as_player or self.starter == "solo" or self.game in ("df28", "book")

    def open(self, driver, url):
        gm = Bot.create(url, self.game, starter=self.starter)
        seat = gm.seat
        if self.game in ("cairn", "troy") and self.starter != "solo":
            player = gm.invite("Ana")
            gm.send("add_handout", title="La lettre")
            gm.send("create_pack", name="Le marais")
            seat = player.seat if self.as_player else seat
        self.prepare(gm, seat)
        if self.real_dice:
            gm.call("PATCH", f"{gm.api}/seats/{seat}", json={"real_dice": True}).raise_for_status()
        return Seated(driver, gm, seat)


class Seated:
    """A browser at a table, which can go back to any moment that it saved."""

    forgets_taps = True
    """With no panel open, a saved moment is all that it takes to find a control again."""

    def __init__(self, driver, gm, seat):
        self.driver, self.gm, self.seat = driver, gm, seat
        self._sit()

    def figures(self):
        return {figure["id"] for figure in self.gm.state()["figures"]}

    def save(self):
        return self.gm.call("GET", f"{self.gm.api}/export").raise_for_status().content

    def restore(self, moment):
        imported = call(self.gm.url, "POST", "/api/v1/imports/file", content=moment).raise_for_status()
        self.gm = Bot(self.gm.url, imported.json())
        self._sit()

    def _sit(self):
        key = self.gm.call("POST", f"{self.gm.api}/seats/{self.seat}/keys").raise_for_status().json()["key"]
        claim = {"method": "POST", "headers": {"content-type": "application/json"}, "body": json.dumps({"key": key})}
        assert self.driver.run(f"fetch('{self.gm.api}/claim', {json.dumps(claim)}).then((answer) => answer.ok)")
        self.driver.goto(f"{self.gm.url}/t/{self.gm.table}/")


@dataclass(frozen=True)
class Page:
    """Away from any table."""

    path: str
    on_phone: bool = False

    def open(self, driver, url):
        return Browsing(driver, url, self.path)


class Browsing:
    forgets_taps = False

    def __init__(self, driver, url, path):
        self.driver, self.url, self.path = driver, url, path
        self.restore(None)

    def figures(self):
        return set()

    def save(self):
        return None

    def restore(self, moment):
        invitation = f"#{Bot.create(self.url, 'cairn').state()['invitation']}" if self.path == "/join" else ""
        self.driver.goto(f"{self.url}/static/logo.svg")
        self.driver.goto(self.url + self.path + invitation)


class Workshop:
    """With a book on the shelf, which has a version and was written in two places at once."""

    on_phone = False

    def open(self, driver, url):
        return Writing(driver, url, "/workshop/book")


class Writing(Browsing):
    def restore(self, moment):
        super().restore(moment)
        book = secrets.token_hex(8)
        for writer in ("laptop-1", "phone-01"):
            saving = {"writer": writer, "count": 1, "name": "quai.md", "text": f"## quai\n{writer}\n~ victoire\n"}
            sent = {"method": "PUT", "headers": {"content-type": "application/json"}, "body": json.dumps(saving)}
            assert self.driver.run(f"fetch('{self.path}/documents/{book}', {json.dumps(sent)}).then(({{ok}}) => ok)")
        self.driver.goto(f"{self.url}{self.path}?book={book}")


def _with_a_hero(gm, seat):
    state = gm.state()
    if state["game"] == "cairn":
        gm.send("hand_over", character=state["figures"][0]["id"], seat=seat)
    else:
        gm.send("recast", character=state["figures"][0]["id"], owner=seat)


def _at_peace(gm, seat):
    gm.send("end_fight")
    if seat != gm.seat:
        _with_a_hero(gm, seat)


def _gifted(gm, seat):
    """A hero of Troy who has the atouts that open panels, experience to spend, and a task."""
    _at_peace(gm, seat)
    hero = gm.state()["figures"][0]["id"]
    for atout in ("sage-d-eckmul", "provocateur", "compagnon-animal", "gros-bras-a-la-pelle", "pompe-a-energie"):
        gm.send("grant_atout", character=hero, atout=atout, override=True)
    gm.send("configure", advancement=True)
    gm.send("grant_experience", amount=20, characters=[hero])
    gm.send("set_task", name="Forcer la porte", what="force", goal=5)
    return hero


def _beset(gm, seat):
    hero = _gifted(gm, seat)
    gm.send(
        "start_fight", ambusher=hero, characters=[hero, gm.state()["figures"][5]["id"]], skip_bids=True, override=True
    )
    for condition in ("snared", "burning"):
        gm.send("add_condition", character=hero, condition=condition)
    gm.send("call_for_roll", characters=[hero], what="perception")


def _by_torchlight(gm, seat):
    """A party of Cairn under the procedures of the second edition, one of them in a panic."""
    _at_peace(gm, seat)
    gm.send("set_procedures", on=True)
    gm.send("risk_panic", characters=[gm.state()["figures"][0]["id"]], save=False)
    gm.send("start_countdown", label="La marée", minutes=30)
    gm.send("roll_event")


def _on_the_road(gm, seat):
    _at_peace(gm, seat)
    gm.send("set_procedures", on=True, place="wilderness")
    gm.send("set_course", path="trail", distance="long", terrain="tough")


def _against_the_clock(gm, seat):
    _at_peace(gm, seat)
    gm.send("start_countdown", label="La marée", minutes=30)
    gm.send("open_adventure", text="## 1. Le placard\n\nUne enclume tombe : Sau(7), ou 2d6 dégâts.")
    gm.send("enter_place", place="1")


def _with_a_letter(gm, seat):
    notes = gm.call("POST", f"/t/{gm.table}/panels/table-handouts", json={}).text
    gm.send("show_handout", handout=re.search('id="handout-(.+?)"', notes)[1], everyone=True)


def _in_an_adventure(place):
    def prepare(gm, seat):
        gm.send("end_fight")
        gm.send("open_adventure", text=TEXTS[gm.state()["game"]])
        gm.send("enter_place", place=place)

    return prepare


def _alone_in_an_adventure(gm, seat):
    gm.send("open_adventure", text=TEXTS["cairn"])
    gm.send("enter_place", place="1")


def _at(paragraph):
    return lambda gm, seat: gm.send("try_from", paragraph=paragraph, potion="strength")


def _a_classic_book(gm, seat):
    text = "---\ntitle: Le pont\nrules: classic\n---\n## pont\n- [Passer](#ville)\n## ville\n~ win\n"
    gm.send("open_book", file={"name": "pont.md", "data": base64.b64encode(text.encode()).decode()})


def _written_up(gm, seat):
    gm.send("write_hero", skill=9, stamina=20, luck=10, power=12)
    gm.send("add_gear", name="Corde")
    gm.send("place_bookmark", name="Au départ")


def _classic(gm, seat):
    gm.send("write_hero", skill=9, stamina=20, luck=10, rules="classic")


def _with_a_game_master(game):
    return [
        Table(game, "demo"),
        Table(game, "demo", _at_peace),
        *(Table(game, "demo", _in_an_adventure(place)) for place in "12"),
        Table(game, "demo", as_player=True),
        Table(game, "demo", _with_a_hero, as_player=True, real_dice=True),
        Table(game, "demo", _at_peace, as_player=True),
    ]


GAMES = {
    "cairn": [
        *_with_a_game_master("cairn"),
        *(Table("cairn", "demo", each) for each in (_by_torchlight, _on_the_road)),
        Table("cairn", "demo", _by_torchlight, as_player=True),
        Table("cairn", "solo"),
        Table("cairn", "solo", _alone_in_an_adventure),
    ],
    "troy": [
        *_with_a_game_master("troy"),
        Table("troy", "demo", _against_the_clock),
        *(Table("troy", "demo", each, as_player=True) for each in (_gifted, _beset)),
    ],
    "df28": [
        Table("df28", "demo"),
        Table("df28", "sheet"),
        Table("df28", "sheet", _written_up, real_dice=True),
        Table("df28", "sheet", _classic),
    ],
    "book": [
        Table("book", "adventure"),
        Table("book", "adventure", _at("loirs")),
        Table("book", "adventure", _at("joncs"), real_dice=True),
        Table("book", "file"),
        Table("book", "file", _a_classic_book),
    ],
}


SHELL = [Table("cairn", "table"), Table("cairn", "table", _with_a_letter, as_player=True), Table("book", "adventure")]


def pages_away_from_tables():
    from tablee.screens import catalog

    tools = (Page("/" + "/".join(address)) for address in catalog.tools())
    return [Page("/", on_phone=True), Page("/join", on_phone=True), Workshop(), *tools]
