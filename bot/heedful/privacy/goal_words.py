"""The words that a goal holds, and taking them out of it."""

from collections.abc import Set
from typing import Any

from ..goals.goal import Goal, altered
from ..language.packs import use_language
from ..language.terms import terms_of
from ..language.translation import tr
from .prose import holds_any, prose_in, without_terms

WORDED_FIELDS = ("description", "shared_title", "body", "quote", "reason")
"""Besides `details`, the fields of `Goal` that can hold people's words. A test fails if a new one is left out."""


def words_of(goal: Goal) -> str:
    """What was said, in the goal's title, its earlier titles and its further text."""
    titles = [note["title"] for note in goal.details.values() if isinstance(note, dict) and "title" in note]
    return prose_in([goal.description, goal.shared_title, goal.body, goal.quote, titles])


def blanked(goal: Goal) -> Goal:
    emptied: dict[str, Any] = dict.fromkeys(WORDED_FIELDS, "") | {"shared_title": None, "description": _gone(goal)}
    return altered(goal, **emptied, details={}, link=None)


def without_cited(goal: Goal) -> Goal:
    """Its title was taken from a message that is erased, so it goes by its own quote."""
    return altered(goal, description=goal.quote or _gone(goal), shared_title=None, details={}, cites=())


def redacted(goal: Goal, terms: Set[str]) -> Goal:
    """Without these terms. A plugin's note that holds one goes whole, since a gap might make it unreadable."""
    texts: dict[str, Any] = {
        name: without_terms(text, terms) for name in WORDED_FIELDS if (text := getattr(goal, name))
    }
    if texts.get("description", "") != goal.description and not terms_of(texts["description"]):
        texts["description"] = _gone(goal)
    details = {key: note for key, note in goal.details.items() if not holds_any(prose_in(note), terms)}
    return altered(goal, **texts, details=details)


def _gone(goal: Goal) -> str:
    with use_language(goal.language):
        return tr("(a deleted message)")
