"""A Twine passage: its links, and the Harlowe and SugarCube macros that have an equal in our format.

Those are jumps, clicks, variables that are only ever on or off, and conditions on these or on a visit. Nothing is run.
"""

import re
from dataclasses import dataclass, field

from tablee.base.i18n import catalogue
from tablee.book.compiler import paragraph_key
from tablee.book.compiler.keywords import CONNECTIVES
from tablee.book.importers import macro_names
from tablee.book.importers import twine_syntax as syntax
from tablee.book.importers.manuscript import Manuscript, excerpt, link, links_in
from tablee.book.importers.sentences import list_stated_rules, write_block
from tablee.book.importers.twine_story import MAX_WAYS, RANDOM, SET, SWITCHED, Story
from tablee.book.importers.web_text import with_markdown_emphasis, with_plain_letters, without_html

_ = catalogue(__file__)

MAX_MACRO_LENGTH = 5000
MAX_DEPTH = 20
_ELSE = "else"
_COMPUTED = re.compile(r"\$\w|\(\w*:?\)|\([\w-]+:|<[<%]|://|\w\([\"']")
_GOES_BACK = re.compile(r"\(history:\s*\)'s last|previous\(\)|^<<(?:back|return)\b|^\((?:link-?|click-?)?undo:")


@dataclass
class _Click:
    """Words to click, and what that does."""

    label: str
    written: str
    unshown: str = ""
    """Its words, until they are in the prose."""
    shown_last: bool = False
    ways: list[tuple[str, str, list[str]]] = field(default_factory=list)
    """Each target, as it was written, with its conditions."""
    effects: list[str] = field(default_factory=list)


@dataclass
class _Scope:
    """What an open bracket or an open `<<if>>` stands for."""

    tags: tuple[str, ...] = ()
    click: _Click | None = None
    closing: str = ""
    earlier: tuple[str, ...] = ()
    """The conditions of this branch and of those before it. One that is not understood is empty."""
    unlisted: list[str] = field(default_factory=list)
    """Those that are not understood, and matter only if they guard more than prose."""


def write_passage(text: str, line: int, story: Story, book: Manuscript) -> None:
    _Reader(without_html(text), line, story, book).read()


def blocks_of_passage(text: str, line: int, story: Story) -> list[tuple[int, str]]:
    """Its text with `link`s, by line. There is none if a macro or a link is more than that."""
    reader = _Reader(without_html(text), line, story, book := Manuscript(""), writes_prose=False)
    reader.read()
    return [] if book.here.blocks else reader.blocks


class _Reader:
    def __init__(self, text: str, line: int, story: Story, book: Manuscript, *, writes_prose: bool = True) -> None:
        self.blocks: list[tuple[int, str]] = []
        self._writes_prose = writes_prose
        self._text, self._line, self._story, self._book = text, line, story, book
        self._scopes: list[_Scope] = []
        self._block: list[str] = []
        self._effects: list[list[str]] = []
        """The tags of each link of the block."""
        self._closed = _Scope()
        self._closings = syntax.closings(text)
        self._hooks = {found[1] or found[4]: found[2] or found[3] for found in syntax.NAMED_HOOK.finditer(text)}

    def read(self) -> None:
        place = 0
        while token := syntax.TOKEN.search(self._text, place):
            self._show(self._text[place : token.start()])
            place = self._token(token)
            self._line += self._text.count("\n", token.start(), place)
        self._show(self._text[place:])
        while self._scopes:
            self._scopes[-1].closing = ""
            self._close()
        self._flush()

    def _token(self, token: re.Match[str]) -> int:
        if token["end"]:
            self._flush()
        elif token["code"]:
            # `<% } %>` only closes what is listed already.
            if re.search(r"\w", token[0]):
                self._book.unconverted(self._line, token[0])
        elif token["link"]:
            self._link(token["link"], token["setter"] or "")
        elif token["hook"]:
            self._open(_Scope())
        elif token["bracket"] == "[":
            named = syntax.NAMED_HOOK.match(self._text, token.start())
            self._show("" if named else "[")
            self._open(_Scope(closing="" if named else "]"))
        elif token["bracket"]:
            self._close("]")
        elif token["sugar"]:
            self._sugarcube(token["sugar"].lower(), token["arguments"].strip(), token[0])
        else:
            return self._harlowe(token)
        return token.end()

    def _show(self, text: str) -> None:
        if text.strip() and (click := self._click()) and click.unshown and not click.shown_last:
            self._block.append(click.unshown + " " * text[0].isalnum())
            click.unshown = ""
        self._block.append(text)

    def _flush(self) -> None:
        block, self._block = "".join(self._block).strip().removesuffix("\\"), []
        effects, self._effects = self._effects, []
        if not block.strip("{} "):
            return
        self.blocks.append((self._line, block := with_plain_letters(with_markdown_emphasis(block))))
        if self._writes_prose:
            write_block(self._book, self._line, block, self._tags(), effects)
            list_stated_rules(self._book, self._line, block, self._tags())

    def _tags(self) -> list[str]:
        return [tag for scope in self._scopes for tag in scope.tags]

    def _click(self) -> _Click | None:
        return next((scope.click for scope in reversed(self._scopes) if scope.click), None)

    def _open(self, scope: _Scope) -> None:
        self._scopes += [scope] * (len(self._scopes) < MAX_DEPTH)

    def _close(self, unopened: str = "") -> None:
        if not self._scopes:
            self._block.append(unopened)
            return
        if self._scopes[-1].earlier:
            self._flush()
        self._closed = self._scopes.pop()
        self._block.append(self._closed.closing)
        if self._closed.click:
            self._clicked(self._closed.click)

    def _clicked(self, click: _Click) -> None:
        if not click.ways:
            self._block.append(click.unshown)
            if click.effects:
                self._book.unconverted(self._line, click.written, [[f"~ {each}" for each in click.effects]])
        for target, written, tags in click.ways:
            is_in_sentence = bool(click.unshown) and len(click.ways) == 1 and tags == self._tags()
            if not is_in_sentence:
                self._flush()
            self._scopes.append(_Scope(tuple(tags[len(self._tags()) :])))
            self._jump(click.label, target, written, click.effects)
            if not is_in_sentence:
                self._flush()
            self._scopes.pop()

    def _matters(self) -> None:
        """What comes is more than prose, so each condition over it that is not understood is a missing rule."""
        for scope in self._scopes:
            while scope.unlisted:
                self._book.unconverted(self._line, scope.unlisted.pop(0))

    def _link(self, inside: str, setter: str = "") -> None:
        label, target = syntax.label_and_target(inside)
        self._book.links += 1
        self._jump(label, target, f"[[{inside}]]", self._switched(setter, setter) if setter else [])

    def _jump(self, label: str, target: str, written: str, effects: list[str]) -> None:
        book, story = self._book, self._story
        self._matters()
        then = [book.tag("then", ", ".join(effects[:MAX_WAYS]))] if effects else []
        if " ".join(target.split()) in story.names or (target and not _COMPUTED.search(target)):
            self._show(link(label, story.target(target)))
            self._effects += [then] * len(links_in(self._block[-1]))
            return
        if "://" in target:
            self._show(label)
            return
        book.here.leads_on = True
        if _GOES_BACK.search(written):
            story.returns.append((book.here, self._line, label or "↩"))
            if effects:
                book.unconverted(self._line, written)
            return
        named = [story.target(name) for name in dict.fromkeys(syntax.strings(written)) if name in story.names]
        fitting = story.fitting(target) or named[:MAX_WAYS]
        if not fitting or re.search(r"\w", "".join(self._block[-20:])):
            self._show(label)
        if RANDOM.search(written) or not fitting:
            book.unconverted(self._line, written, [[f"~ {self._roll(fitting)}"]] if fitting[1:] else [])
        if fitting:
            message = _.later("This link is worked out during play, so each passage that fits is offered: “{text}”")
        else:
            message = _.later("This link is worked out during play, and is not followed: “{text}”")
        book.note(self._line, message(text=excerpt(written)), "computed-link")
        for name in fitting:
            book.choice(
                self._line, name if label in ("", target) else f"{label} ({name})", name, [*self._tags(), *then]
            )

    def _roll(self, names: list[str]) -> str:
        rows = ", ".join(f"{face} #{paragraph_key(name)}" for face, name in enumerate(names, 1))
        return f"{self._book.verb('roll')} 1d{len(names)}: {rows}"

    def _harlowe(self, token: re.Match[str]) -> int:
        end = self._closings.get(token.start(), 0)
        if not 0 < end - token.end() < MAX_MACRO_LENGTH or syntax.ASIDE.fullmatch(self._text, token.end(), end):
            self._show(token[0])
            return token.end()
        name, arguments = re.sub("[-_]", "", token["harlowe"].lower()), self._text[token.end() : end - 1].strip()
        scope = self._macro(name, arguments, self._text[token.start() : end])
        # In `(if: $a) + (color: red)[…]`, the hook belongs to both.
        for _depth in range(MAX_DEPTH):
            joined = syntax.JOINED.match(self._text, end)
            if not joined or not (further := self._closings.get(joined.end())):
                break
            name, _colon, arguments = self._text[joined.end() + 1 : further - 1][:MAX_MACRO_LENGTH].partition(":")
            other = self._macro(re.sub("[-_]", "", name.lower()), arguments.strip(), self._text[joined.end() : further])
            if scope and other:
                scope.tags, scope.click = scope.tags + other.tags, scope.click or other.click
            scope, end = scope or other, further
        if hook := syntax.HOOK.match(self._text, end):
            self._open(scope or _Scope())
            return hook.end()
        if scope and scope.click:
            self._clicked(scope.click)
        return end

    def _sugarcube(self, name: str, arguments: str, written: str) -> None:
        opening = name.removeprefix("/").removeprefix("end")
        encloses = opening in ("if", "click") or macro_names.LINKS.fullmatch(opening)
        if name in ("else", "elseif") or (opening != name and encloses):
            self._close()
        if opening != name:
            return
        if name == "else" and arguments.startswith("if "):
            name, arguments = "elseif", arguments[3:]
        # Here `click` is the former name of `link`.
        if scope := self._macro("link" if name == "click" else name, arguments, written):
            self._open(scope)

    def _macro(self, name: str, arguments: str, written: str) -> _Scope | None:
        """The scope that it opens, if any."""
        if macro_names.BRANCHES.fullmatch(name):
            return self._branch(name, arguments, written)
        families = (macro_names.LINKS, macro_names.LINKS_TO, macro_names.CLICKS, macro_names.CLICKS_TO)
        if any(family.fullmatch(name) for family in families):
            return _Scope(click=self._read_click(name, arguments, written))
        inner = syntax.LINK_ARGUMENT.fullmatch(arguments)
        if macro_names.JUMPS.fullmatch(name):
            self._goto(syntax.label_and_target(inner[1])[1] if inner else syntax.literal(arguments), arguments, written)
        elif inner and name in ("back", "return", "choice"):
            self._link(inner[1], inner[2] or "")
        elif macro_names.BACK.fullmatch(name):
            self._jump(next(iter(syntax.strings(arguments)), ""), "", written, [])
        elif name == "set":
            self._set(arguments, written)
        elif name in ("print", "=", "-") and "[[" not in arguments and syntax.literal(arguments):
            self._show(syntax.literal(arguments))
        elif macro_names.PRINTS.fullmatch(name) and not re.search(r"\[\[|<<|random|\((?:set|go-?to|link)", arguments):
            message = _.later("These words are worked out during play, and are left out: “{text}”")
            self._book.note(self._line, message(text=excerpt(written)), "computed-text")
        elif not macro_names.COSMETIC.fullmatch(name):
            self._book.unconverted(self._line, written)
        return None

    def _read_click(self, name: str, arguments: str, written: str) -> _Click:
        if inner := syntax.LINK_ARGUMENT.fullmatch(arguments):
            label, target = syntax.label_and_target(inner[1])
            effects = self._switched(inner[2], written) if inner[2] else []
            self._book.links += 1
            return _Click(label, written, label, ways=[(target, written, self._tags())], effects=effects)
        first = re.match(rf"({syntax.STRING}|[^\s,]*)[\s,]*(.*)", arguments, re.DOTALL)
        assert first is not None
        label = syntax.literal(first[1]) or self._hooks.get(first[1][1:]) or first[1].lstrip("?")
        is_shown = macro_names.CLICKS.fullmatch(name) or macro_names.CLICKS_TO.fullmatch(name)
        click = _Click(label, written, "" if is_shown else label, shown_last=name == "linkprepend")
        if name.endswith("goto") or (first[2] and written.startswith("<<") and name in ("link", "button")):
            click.ways.append((syntax.literal(first[2] or first[1]), written, self._tags()))
        return click

    def _goto(self, target: str, arguments: str, written: str) -> None:
        book, story = self._book, self._story
        self._matters()
        if click := self._click():
            click.ways += [(target, written, self._tags())] * (len(click.ways) < MAX_WAYS)
            return
        names = syntax.strings(arguments)
        is_drawn = re.fullmatch(rf"\(?either[:(]\s*(?:{syntax.STRING}[\s,]*){{2,{MAX_WAYS}}}\)", arguments)
        # Under a condition that was not understood, a jump would hide whatever follows it.
        is_certain = all(all(scope.earlier) for scope in self._scopes)
        self._flush()
        if is_certain and (target or is_drawn):
            go = f"{book.verb('go')} #{paragraph_key(story.target(target))}"
            rule = go if target else self._roll([story.target(name) for name in names])
            book.rule(self._line, rule, self._tags(), leads_on=True)
        else:
            self._jump(target, target, written, [])
            self._flush()

    def _switched(self, arguments: str, written: str) -> list[str]:
        """The code words that an assignment notes and forgets. Any other is listed."""
        assigned = SET.findall(arguments)
        is_whole = not re.search(r"\w", SET.sub("", arguments))
        if not (assigned and is_whole and all(name in self._story.switches for name, _value in assigned)):
            if not self._story.sets_only_words(arguments):
                self._book.unconverted(self._line, written)
            return []
        self._matters()
        verbs = {True: self._book.verb("note"), False: self._book.verb("forget")}
        return [f"{verbs[SWITCHED.get(value.strip(), False)]} {name}" for name, value in assigned]

    def _set(self, arguments: str, written: str) -> None:
        effects, click = self._switched(arguments, written), self._click()
        if not click:
            for effect in effects:
                self._book.rule(self._line, effect, self._tags())
        elif self._scopes[-1].click:
            click.effects += effects
        elif effects:
            self._book.unconverted(self._line, written)

    def _branch(self, name: str, arguments: str, written: str) -> _Scope:
        self._flush()
        before = self._closed if name.startswith("else") else _Scope()
        tags = [self._book.tag("unless", each) for each in before.earlier if each and each != _ELSE]
        if name == "else":
            return _Scope(tuple(tags), earlier=(*before.earlier, _ELSE), unlisted=before.unlisted)
        condition, unlisted = self._story.condition(arguments, self._book.language), before.unlisted
        if not condition and self._story.is_about_the_game(arguments):
            self._book.unconverted(self._line, written)
        elif not condition:
            unlisted.append(written)
            message = _.later("This condition is not understood, so what it guards is always there: “{text}”")
            self._book.note(self._line, message(text=excerpt(written)), "computed-text")
        elif name == "unless":
            condition = f"{CONNECTIVES.spelled('negation', self._book.language)} ({condition})"
        tags += [self._book.tag("when", condition)] if condition else []
        return _Scope(tuple(tags), earlier=(*before.earlier[:MAX_DEPTH], condition), unlisted=unlisted)
