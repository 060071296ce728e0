"""The one place where the language of a text is decided."""

import re
import unicodedata
from collections.abc import Iterable

from .packs import RECENT_TEXTS, SOURCE_LANGUAGE, Language, cached_for_packs, languages

SURE = 1.0
"""Less evidence than this, as in "ok" or a lone name, does not change the language that a person is known to speak."""
LONGEST_SAMPLE = 1000

_NOT_PROSE = re.compile(r"```.*?(?:```|$)|`[^`\n]*`|\w{2,10}://\S+|(?<!\S)[@#/]\S+", re.DOTALL)


def language_of(text: str, usual: str | None = None, among: Iterable[Language] | None = None) -> str:
    """The code of the text's language, or `usual` if it gives too little to go by. By default all packs compete."""
    return _language_of(text[:LONGEST_SAMPLE], usual, None if among is None else tuple(among))


@cached_for_packs(RECENT_TEXTS)
def _language_of(sample: str, usual: str | None, among: tuple[Language, ...] | None) -> str:
    prose = _NOT_PROSE.sub(" ", unicodedata.normalize("NFC", sample))
    evidence = {pack.code: pack.detect(prose) for pack in (languages().values() if among is None else among)}
    fallback = usual if usual and usual in evidence else SOURCE_LANGUAGE
    best = max(evidence, key=lambda code: (evidence[code], code == fallback), default=fallback)
    return best if evidence.get(best, 0) >= SURE else fallback
