"""Recognises the people of a place when a question names them."""

import re
from collections import defaultdict

from ...language.terms import fold, stop_words
from ...language.words import word_pattern

_LETTERS = re.compile(r"[^\W\d_]{2,}")
_WORD = re.compile(r"@?(?P<word>\w+)(?:['’]s\b)? ?")
_SHORTEST_NICKNAME = 3


class Speakers:
    """Numbers each speaker from 1, and knows the names that they go by."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._first_names: defaultdict[str, set[int]] = defaultdict(set)
        self._other_names: defaultdict[str, set[int]] = defaultdict(set)
        self._known: set[tuple[str, str]] = set()

    def __len__(self) -> int:
        return len(self._numbers)

    def number(self, speaker: str) -> int | None:
        return self._numbers.get(speaker)

    def add(self, speaker: str, name: str) -> int:
        """The speaker's number. A new display name is learned beside the old ones."""
        number = self._numbers.setdefault(speaker, len(self._numbers) + 1)
        if name and (speaker, name) not in self._known:
            self._known.add((speaker, name))
            self._learn(number, fold(name))
        return number

    def take_names(self, question: str) -> tuple[set[int], list[str], str]:
        """The speakers whom `question` names, the words that name them, and the question without those words."""
        numbers: set[int] = set()
        names: list[str] = []

        def take(match: re.Match[str]) -> str:
            stands_out = match[0][0] == "@" or (match["word"][0].isupper() and match.start() > 0)
            if not (named := self._named_by(fold(match["word"]), stands_out)):
                return match[0]
            numbers.update(named)
            names.append(match["word"])
            return ""

        return numbers, names, _WORD.sub(take, question)

    def _learn(self, number: int, name: str) -> None:
        first, *others = _LETTERS.findall(name) or [name]
        given_name = found[0] if (found := word_pattern("search.given_name").search(first)) else first
        for word in (name, first, given_name):
            self._first_names[word].add(number)
        for word in (*others, *(first[:length] for length in range(_SHORTEST_NICKNAME, len(first)))):
            self._other_names[word].add(number)

    def _named_by(self, word: str, stands_out: bool) -> set[int] | None:
        """Surnames, short forms and names like Will are ordinary words too, so they count only with a capital or @."""
        if word in stop_words() and not stands_out:
            return None
        bare = word if word.isascii() else word_pattern("search.name_endings").sub("", word, count=1)
        named = self._first_names.get(word) or self._first_names.get(bare)
        return named or (self._other_names.get(word) if stands_out else None)
