"""The dice tab of the Odds page."""

from tablee.i18n import catalogue
from tablee.pagekit import Panel, Tool
from tablee.web.odds.page import answer_context, page_context

_ = catalogue(__file__)

TOOLS = (
    Tool(
        "odds",
        "dice",
        _.later("Dice"),
        Panel("odds/dice.html", page_context),
        panels={"answer": Panel("odds/answer.html", answer_context, heavy=True)},
    ),
)
