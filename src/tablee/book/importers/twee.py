"""Twee 3: passages, their tags and the story's data. `macros` reads what is inside a passage."""

import json
import re
from dataclasses import dataclass, field

from tablee.base.i18n import InputError, catalogue
from tablee.book.compiler import paragraph_key
from tablee.book.compiler.keywords import CONNECTIVES
from tablee.book.importers import twine_prose
from tablee.book.importers import twine_syntax as syntax
from tablee.book.importers.endings import mark_endings
from tablee.book.importers.macros import write_passage
from tablee.book.importers.manuscript import Converted, Manuscript, without_markers
from tablee.book.importers.retelling import Retelling, Told
from tablee.book.importers.twine_story import MAX_WAYS, Story

_ = catalogue(__file__)

_HEADER = re.compile(r"\s*::\s*((?:[^\\\[{]|\\.)*)(?:\[((?:[^\\\]]|\\.)*)\])?\s*(.*)")
_CODE_TAGS = {"script", "stylesheet", "widget", "twine.private"}
_ASIDE_TAGS = {"startup", "header", "footer", "init", "skip", "debug-header", "debug-footer", "debug-startup"}
_ASIDE_NAMES = re.compile(
    r"Story(?:Init|Banner|Caption|Menu|Subtitle|Share|Interface|DisplayTitle)|Passage(?:Header|Footer|Ready|Done)",
    re.IGNORECASE,
)
_DATA_NAMES = ("storytitle", "storydata", "storyauthor", "storysettings", "storyincludes")


@dataclass
class _Passage:
    line: int
    name: str
    tags: list[str]
    metadata: str
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.lines).rstrip()

    @property
    def is_aside(self) -> bool:
        return bool(_ASIDE_TAGS & set(self.tags) or _ASIDE_NAMES.fullmatch(self.name))


def recognises(text: str) -> bool:
    return "[[" in text and len(re.findall(r"^[^\S\n]*::[^:\n]", text, re.MULTILINE)) > 1


def read(text: str) -> Converted:
    passages = _passages(without_markers(text))
    prose = [each for each in passages if each.name.lower() not in _DATA_NAMES and not _CODE_TAGS & set(each.tags)]
    if not prose:
        raise InputError(_.later("This Twee file has no passage of the story. Name its whole folder, or a zip of it."))
    book = Manuscript("\n".join(passage.text for passage in prose[:200]))
    data = {passage.name.lower(): passage for passage in passages}
    book.title, book.author = (data[key].text if key in data else "" for key in ("storytitle", "storyauthor"))
    story = Story(_usable_names(prose), "\n".join(passage.text for passage in prose))
    wanted = (
        str(_json(data["storydata"].text, data["storydata"].line, book).get("start", "")) if "storydata" in data else ""
    )
    start = story.names.get(wanted) or next((story.names[name] for name in story.names if name.lower() == "start"), "")
    if wanted and wanted not in story.names:
        book.note(data["storydata"].line, _.later("There is no passage `{name}` to start from.", name=wanted[:100]))
    start = start or next((story.names[each.name] for each in prose if not each.is_aside), "")
    in_play = {story.names[each.name]: (each.line, each.text) for each in prose if not each.is_aside}
    # Two passages of one name are an error, which the checker reports.
    told = twine_prose.told(in_play, story) if len(story.names) == len(prose) else []
    retelling = Retelling(told, start, book)
    for passage in prose:
        _write(passage, story, retelling, book)
    _lead_back(story, told, book)
    retelling.declare()
    book.start_at(start)
    _run_at_start({story.names[each.name] for each in prose if _is_run_first(each)}, book)
    mark_endings(book)
    return book.finish("Twee 3")


def _passages(text: str) -> list[_Passage]:
    passages: list[_Passage] = []
    lines = text.split("\n")
    headers = {line: header for line, content in enumerate(lines, 1) if (header := _header(line, content))}
    indents = {line: lines[line - 1].index("::") for line in headers}
    margin = next(iter(indents.values()), 0)
    # An indented `::` is prose, unless a link needs that passage and there is no other.
    missing = {syntax.label_and_target(inside)[1] for inside in re.findall(r"\[\[([^\[\]\n]{1,1000})\]", text)}
    missing -= {header.name for line, header in headers.items() if indents[line] <= margin}
    for line, content in enumerate(lines, 1):
        if line in headers and (indents[line] <= margin or headers[line].name in missing):
            passages.append(headers[line])
        elif passages:
            passages[-1].lines.append(re.sub(r"^(\s*)\\(?=\\*::)", r"\1", content))
    return passages


def _header(line: int, content: str) -> _Passage | None:
    found = _HEADER.match(content[:5000]) if content.lstrip().startswith("::") else None
    if not found or not found[1].strip(": "):
        return None
    name, tags = (re.sub(r"\\(.)", r"\1", part or "") for part in (found[1], found[2]))
    return _Passage(line, " ".join(name.split()), tags.lower().split(), found[3].strip())


def _usable_names(passages: list[_Passage]) -> dict[str, str]:
    """Twine tells `End` from `end?`, and we do not, so the later one gets a number."""
    names: dict[str, str] = {}
    uses: dict[str, int] = {}
    for original in dict.fromkeys(passage.name for passage in passages):
        name = stem = original.replace("{", "(").replace("}", ")").replace("<!--", "")[:100].strip("# ")
        while not paragraph_key(name) or paragraph_key(name) in uses:
            uses[paragraph_key(stem)] = uses.get(paragraph_key(stem), 1) + 1
            name = f"{stem} p{uses[paragraph_key(stem)]}".strip()
        names[original], uses[paragraph_key(name)] = name, 1
    return names


def _lead_back(story: Story, told: list[Told], book: Manuscript) -> None:
    """We keep no history, so a link back offers the passages that lead here and have been read."""
    callers: dict[str, dict[str, None]] = {}
    for passage in book.passages:
        for key in re.findall(r"\]\(#([^()]*)\)", " ".join(text for _line, text in passage.blocks)):
            callers.setdefault(key, {})[passage.name] = None
    # Their links may have become the branches of a rule.
    for each in told:
        for target in each.targets if each.blocks else ():
            callers.setdefault(paragraph_key(target), {})[each.name] = None
    for book.here, line, label in story.returns:
        names = list(callers.get(paragraph_key(book.here.name), ()))[:MAX_WAYS]
        for name in names:
            visited = book.tag("when", f"{CONNECTIVES.spelled('visited', book.language)} {paragraph_key(name)}")
            book.choice(line, f"{label} ({name})" if names[1:] else label, name, [visited] if names[1:] else [])


def _is_run_first(passage: _Passage) -> bool:
    return passage.name.lower() == "storyinit" or bool({"startup", "init"} & set(passage.tags))


def _run_at_start(names: set[str], book: Manuscript) -> None:
    """Play never comes to these passages, so the first one notes their code words for them."""
    first = [passage for passage in book.passages[1:] if passage.name in names]
    noted = [block for each in first for block in each.blocks if block[1].startswith(f"~ {book.verb('note')} ")]
    book.passages[0].blocks[:0] = [(line, f"{rule} {book.tag('once')}") for line, rule in noted]


def _json(text: str, line: int, book: Manuscript) -> dict[str, object]:
    try:
        if isinstance(value := json.loads(text), dict):
            return value
    except (ValueError, RecursionError):
        pass
    book.note(line, _.later("This JSON cannot be read, and is ignored."), "setting")
    return {}


def _write(passage: _Passage, story: Story, retelling: Retelling, book: Manuscript) -> None:
    numbers = (re.fullmatch(r"(?:fixednumber_)?([0-9]{1,5})", tag) for tag in passage.tags)
    pinned = next((int(found[1]) for found in numbers if found), None)
    opened = book.open(story.names[passage.name], passage.line, pinned=pinned)
    opened.aside = passage.is_aside
    if passage.metadata:
        _json(passage.metadata, passage.line, book)
    if retelling.write(opened.name):
        book.links += passage.text.count("[[")
    else:
        write_passage(passage.text, passage.line + 1, story, book)
    if not book.here.leads_on and (ending := {"death", "end", "last"} & set(passage.tags)):
        book.rule(passage.line + len(passage.lines), book.verb("die" if "death" in ending else "win"), leads_on=True)
