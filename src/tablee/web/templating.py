"""The Jinja environment. `cairn/sheet.html` is `sheet.html` in any `templates` folder of that game."""

import json
from collections.abc import Callable, Iterable, Iterator, MutableMapping
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import Any, cast

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from jinja2.bccache import Bucket, FileSystemBytecodeCache
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.runtime import Context
from markupsafe import Markup, escape
from platformdirs import user_cache_path

from tablee import __version__, i18n, registry
from tablee.pagekit import Panel, Visit
from tablee.web import catalog
from tablee.web.parts import cached


class NearestCatalogue(Extension):
    """Makes `_` in a template the catalogue of that template's own folder, wherever it is included."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.test("name:_"):
                call = (("name", "catalogue"), ("lparen", "("), ("string", stream.filename or ""), ("rparen", ")"))
                yield from (Token(token.lineno, kind, value) for kind, value in call)
            else:
                yield token


def _attributes(action: str) -> Callable[..., Markup]:
    def attributes(target: str, /, **arguments: object) -> Markup:
        shown = f'data-{action}="{escape(target)}"'
        return Markup(f'{shown} data-args="{escape(json.dumps(arguments))}"' if arguments else shown)

    return attributes


@cache
def icon(name: str) -> Markup:
    return Markup('<svg class="icon" aria-hidden="true"><use href="/static/icons.svg#{}"/></svg>').format(name)


def file_url(file_id: str) -> str:
    """Relative to a table's page."""
    return f"files/{file_id}"


def _loader(owner: str) -> FileSystemLoader:
    return FileSystemLoader(catalog.folders(owner, "templates"))


class CompiledTemplates(FileSystemBytecodeCache):
    """Spares each start, and each worker, seconds of compiling. Without a cache folder the pages still work."""

    def __init__(self) -> None:
        self._folder = user_cache_path("tablee", appauthor=False) / f"templates-{__version__}-{version('jinja2')}"
        super().__init__(str(self._folder))

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            super().dump_bytecode(bucket)


class _PlainCalls(Context):
    """No function of ours asks for Jinja's context, and checking for that doubles the cost of a call."""

    def call(self, function: Any, /, *values: Any, _block_vars: Any = None, _loop_vars: Any = None, **named: Any) -> Any:
        return function(*values, **named)


class _Environment(Environment):
    context_class = _PlainCalls

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A copy, since Jinja's live view of them is walked at every render and import."""
        return {**self.globals, **(d or {})}


@cache
def environment() -> Environment:
    games = PrefixLoader({game_id: _loader(game_id) for game_id in registry.packages()})
    jinja = _Environment(
        loader=ChoiceLoader([games, _loader(catalog.SHARED)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
        bytecode_cache=CompiledTemplates(),
        extensions=[NearestCatalogue],
    )
    jinja.globals.update(
        catalogue=i18n.catalogue,
        language=i18n.current_language,
        icon=icon,
        cached=cached,
        file_url=file_url,
        assets=catalog.assets,
        command=_attributes("command"),
        opens=_attributes("opens"),
        loads=_attributes("loads"),
        downloads=_attributes("downloads"),
        calls=_attributes("calls"),
    )
    jinja.filters.update(percent=i18n.percent, number=i18n.number, joined=_joined)
    return jinja


def _joined(values: Iterable[object]) -> str:
    return ", ".join(map(str, values))


def render(template: str, /, **values: Any) -> str:
    return environment().get_template(template).render(values)


def render_panel(panel: Panel, visit: Visit) -> str:
    return render(panel.template, **{**vars(visit), **panel.context(visit)})


@cache
def macro(template: str, name: str) -> Callable[..., Markup]:
    return cast(Callable[..., Markup], getattr(environment().get_template(template).module, name))
