"""The turn, facts, the journal's fold and undo. It knows no game."""

from tablee.dice.faces import Die, Roll, d
from tablee.engine.commands import Command, File, GmCommand, Id, Line, Paragraphs
from tablee.engine.facts import EVERYONE, GM_ONLY, Fact
from tablee.engine.game import Game
from tablee.engine.phrases import Phrase, Refusal, Wording
from tablee.engine.questions import Choice, Dice, Number, Option, Question, Writing
from tablee.engine.scripted import Played, outcomes, play
from tablee.engine.seats import GM, Seat
from tablee.engine.turn import Turn
from tablee.engine.world import Figure, Piece, World

__all__ = [
    "EVERYONE",
    "GM",
    "GM_ONLY",
    "Choice",
    "Command",
    "Dice",
    "Die",
    "Fact",
    "Figure",
    "File",
    "Game",
    "GmCommand",
    "Id",
    "Line",
    "Number",
    "Option",
    "Paragraphs",
    "Phrase",
    "Piece",
    "Played",
    "Question",
    "Refusal",
    "Roll",
    "Seat",
    "Turn",
    "Wording",
    "World",
    "Writing",
    "d",
    "outcomes",
    "play",
]
