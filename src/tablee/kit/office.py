"""The XML inside a word processor's file."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from tablee.base.i18n import InputError, catalogue

_ = catalogue(__file__)

WORD = "word/document.xml"
OPEN_DOCUMENT = "content.xml"
MAX_ELEMENTS = 2_000_000


def with_usual_names(files: Mapping[str, bytes]) -> Mapping[str, bytes]:
    """Word on the web may call the main part `document2.xml`."""
    for path in files if WORD not in files else ():
        if found := re.fullmatch(r"word/(document[0-9]+\.xml)", path):
            links = files.get(f"word/_rels/{found[1]}.rels", b"<none/>")
            return {**files, WORD: files[path], "word/_rels/document.xml.rels": links}
    return files


@contextmanager
def intact(name: str) -> Iterator[None]:
    """Turns whatever a damaged document raises while it is read into a message."""
    try:
        yield
    except InputError:
        raise
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError):
        raise InputError(
            _.later("{name} is damaged. Open it in your word processor and save it again.", name=name)
        ) from None


def parsed(xml: bytes) -> Element:
    # Word processors declare no entities, and those are how a small file becomes a huge one.
    if b"<!ENTITY" in xml.replace(b"\0", b""):
        raise ValueError
    return ElementTree.fromstring(xml)


def without_namespaces(xml: bytes) -> Element:
    """The tree with short names for its tags and attributes, which differ between versions of a format."""
    root = parsed(xml)
    for element in root.iter():
        element.tag = tag_of(element)
        if element.attrib:
            element.attrib = {key.rpartition("}")[2]: value for key, value in element.attrib.items()}
    return root


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str:
    attributes = {} if element is None else element.attrib
    return next((value for key, value in attributes.items() if key.rpartition("}")[2] == name), "")
