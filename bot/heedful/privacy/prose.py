"""People's words inside JSON, and taking some of them out of a text."""

import re
from collections.abc import Iterator, Mapping, Set

from ..language.terms import terms_of

GAP = "…"
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d(?:[T ][\d:.+Z-]+)?")
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_GAPS = re.compile(rf"{GAP}(?:\s*{GAP})+")


def prose_in(value: object) -> str:
    """The strings of a JSON value, a line each, without its times and stamps."""
    return "\n".join(_strings(value))


def holds_any(text: str, terms: Set[str]) -> bool:
    return not terms.isdisjoint(terms_of(text))


def without_terms(text: str, terms: Set[str]) -> str:
    """The text with a gap for each word that has one of these terms."""
    if not holds_any(text, terms):
        return text
    return _GAPS.sub(GAP, _WORD.sub(lambda word: GAP if holds_any(word[0], terms) else word[0], text))


def _strings(value: object) -> Iterator[str]:
    match value:
        case str() if not _MOMENT.fullmatch(value):
            yield value
        case Mapping():
            yield from _strings([inner for key, inner in value.items() if not str(key).startswith("_")])
        case list() | tuple():
            for inner in value:
                yield from _strings(inner)
