"""Tells what a remark is about."""

import re

from ...language.packs import cached_for_packs
from ...language.terms import terms_of
from ...language.words import word_list

_NAMES_AND_LINKS = re.compile(r"(?<!\w)@[-\w.]+|\bhttps?://\S+|:[a-z_+\d-]+:")


def key_terms(text: str) -> set[str]:
    """The search terms that tell one piece of work from another. "Take a look at it later" has none."""
    return set(terms_of(_NAMES_AND_LINKS.sub(" ", text))) - _light_terms()


@cached_for_packs()
def _light_terms() -> frozenset[str]:
    return frozenset(terms_of(" ".join(word_list("overheard.light"))))
