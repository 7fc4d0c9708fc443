"""Harlowe's and SugarCube's macros by what they do. Names are in lower case, without hyphens."""

import re

BRANCHES = re.compile("if|unless|elseif|else")
JUMPS = re.compile("goto|redirect")
BACK = re.compile("back|return|(?:link|click)?undo")
LINKS = re.compile("link(?:reveal|repeat|rerun|replace|append|prepend|show)?|button")
"""Their first argument is shown, and what they enclose happens on a click."""
LINKS_TO = re.compile("link(?:reveal)?goto")
CLICKS = re.compile("(?:click|mouseover|mouseout)(?:replace|append|prepend|rerun)?")
"""Harlowe's: their argument names words or a hook that the passage already shows."""
CLICKS_TO = re.compile("(?:click|mouseover|mouseout)goto")
PRINTS = re.compile("print|[=-]|either|nth|cond|(?:upper|lower)(?:case|first)|str(?:ing)?|text|verbatim(?:print)?")
"""They show words that are worked out during play."""
LOOKS = re.compile(
    "(?:text)?(?:style|colou?r|size|indent|rotate[xyz]?)|font|css|align|background|bg|opacity|(?:float)?box"
    "|b(?:order|4r)(?:colou?r|size)?|cornerradius|(?:transition|t8n)[a-z]*|(?:char|line|link|hover)style"
    "|nobr|collapse|[a-z]*audio[a-z]*|(?:create|remove)?playlist|track|[a-z]*sound"
)
"""They change how words look or sound, and never whether they show."""
COSMETIC = re.compile(
    f"{LOOKS.pattern}|enchant(?:in)?|change|animate|silent(?:ly)?|hook|hidden|show|hide|more|scroll|icon[a-z]*"
    "|live|stop|after|timed|next|repeat|type|done|capture|replace|append|prepend|copy|remove|rerun"
    "|(?:add|remove|toggle)class|group"
    "|alert|dialog|savegame|loadgame|reload|restart|(?:link)?fullscreen|openurl|gotourl|forgetundos|metadata"
)
"""They change how or when words appear, and nothing of the game."""
