"""Answers plain questions from facts. Every word of the question must be accounted for, or it is left to recall."""

import re
from collections.abc import Sequence

from ...chat.people import Person
from .names import key_of, readings, words_of
from .relations import HAS, KOREAN_DETAILS, RELATIONS, plain_detail, unnamed
from .timeline import Fact, Identities, Tense

LONGEST_QUESTION = 200

_ASKS = re.compile(
    r"\?|^(?:who|what|where|when|which|do|does|did|am|is|are|tell me|remind me wh)|어디|누[구가]|뭐|언제"
)
_FIRST_PERSON = re.compile(r"i|im|me|my|we|나|나는|난|내|내가|저|저는|제|제가|우리")
_EARLIER = re.compile(r"\b(?:before|previous(?:ly)?|use[ds]? to|formerly|earlier|old|(?:예전|이전|전에|옛날)\S*)(?!\S)")
_PAST_TENSE = re.compile(r"\bdid\b.*\b(?:live|work)\b|살았|다녔|일했")
_FILLER = re.compile(
    r"who|what|whats|where|which|do|does|did|am|is|are|was|were|the|a|an|of|in|at|now|currently|still|again|these|days"
    r"|right|you|know|remember|tell|remind|can|please|hey|so|current|have|any|name|called|today"
    r"|(?:어디|누구|누가|뭐|뭘|무엇|무슨|어느|지금|현재|요즘|혹시|기억|이름|알아|있|곳|했|하고|해)\S*"
)
_POSSESSION = re.compile(rf"\bmy\b|['’]s\b|\b[내제] |의 |{'|'.join(KOREAN_DETAILS.values())}", re.IGNORECASE)
_WHEN = re.compile(r"when|언제\S*")
_POLITE_ME = re.compile(r"\b(?:tell|remind) me\b")
_ASKED_BY = {name: re.compile(rf"(?<!\S)(?:{r.asked_by})(?!\S)") for name, r in RELATIONS.items() if r.asked_by}


def _is_question(text: str) -> bool:
    return len(text) <= LONGEST_QUESTION and bool(_ASKS.search(text.strip().casefold()))


def may_have_an_answer(text: str) -> bool:
    """False for most messages, judging by their words alone."""
    if not _is_question(text):
        return False
    words = " ".join(words_of(_with_is(text)))
    return bool(_POSSESSION.search(text)) or any(pattern.search(words) for pattern in _ASKED_BY.values())


def _with_is(question: str) -> str:
    return re.sub(r"(?i)\b(where|who)['’]s\b", r"\1 is", question)


def asked_of_self(question: str) -> list[str]:
    """The relations that a question in the first person may be after."""
    text = " ".join(words_of(question)) if _is_question(question) else ""
    mine, _ = _content(text)
    return [name for name, pattern in _ASKED_BY.items() if pattern.search(text)] if mine else []


def answer(question: str, asker: Person, facts: Sequence[Fact], identities: Identities) -> list[Fact]:
    """The facts that answer it, from among settled ones."""
    if not may_have_an_answer(question):
        return []
    text = _POLITE_ME.sub("", " ".join(words_of(_with_is(question))))
    wants_earlier = bool(_EARLIER.search(text))
    timeless, _, pivot = text.partition(" before ")
    timeless = _EARLIER.sub("", timeless)

    found: list[Fact] = []
    for relation in dict.fromkeys(fact.relation for fact in facts):
        of_relation = [fact for fact in facts if fact.relation == relation]
        if relation == HAS.name:
            found += _possessions(timeless, asker, of_relation, identities)
        elif relation in _ASKED_BY and (rest := _ASKED_BY[relation].sub("", timeless)) != timeless:
            found += _related(rest, asker, of_relation, facts, identities)

    past = [fact for fact in found if fact.tense is Tense.PAST]
    if pivot and not _FILLER.fullmatch(pivot) and pivot != "that":
        values = [key_of(fact.value) for fact in found]
        return found[values.index(key_of(pivot)) + 1 :] if key_of(pivot) in values else []
    if wants_earlier or (past and _PAST_TENSE.search(text)):
        return past
    return [fact for fact in found if fact.tense is not Tense.PAST] or past[:1]


def _content(text: str) -> tuple[bool, list[str]]:
    """Whether it speaks of the asker, and its other words that carry meaning."""
    words = [word for word in text.split() if not _FILLER.fullmatch(word)]
    others = [word for word in words if not _FIRST_PERSON.fullmatch(word)]
    return len(others) < len(words), others


def _related(
    rest: str, asker: Person, candidates: Sequence[Fact], facts: Sequence[Fact], identities: Identities
) -> list[Fact]:
    mine, words = _content(rest)
    if not words:
        asks_who = re.search(r"\bwho\b|누[가구]", rest) and not mine
        is_about_me = mine or not rest.isascii()  # Korean leaves "I" out.
        return [fact for fact in candidates if asks_who or (is_about_me and identities.subject(fact) == asker.key)]
    if mine and (companions := _companions(words, asker, facts, identities)):
        return [fact for fact in candidates if identities.subject(fact) in companions]
    # The words are a subject, a value, or a subject and then a value, as in "does Ben live in Lisbon?".
    for cut in range(len(words) + 1):
        subjects = {asker.key} if mine and not cut else _entities(words[:cut], identities)
        values = _entities(words[cut:], identities)
        about = [fact for fact in candidates if not (mine or cut) or identities.subject(fact) in subjects]
        if found := [fact for fact in about if cut == len(words) or identities.value(fact) in values]:
            return [] if mine and cut else found
    return []


def _possessions(text: str, asker: Person, candidates: Sequence[Fact], identities: Identities) -> list[Fact]:
    mine, words = _content(text)
    words = [word for word in words if not _WHEN.fullmatch(word)]
    for cut in range(len(words)):
        whose = [*words_of(asker.name), *map(plain_detail, words[:cut])] if mine else words[:cut]
        owners = _entities(whose, identities) if cut else {asker.key} if mine or not text.isascii() else set()
        details = {plain_detail(reading) for reading in readings(" ".join(words[cut:]))}
        found = [fact for fact in candidates if fact.detail in details and identities.subject(fact) in owners]
        if found and not re.search(r"\bwhere\b|어디", text):
            return found
    return []


def _companions(words: Sequence[str], asker: Person, facts: Sequence[Fact], identities: Identities) -> set[str]:
    """Who "my sister" is: somebody named as such, or known only as that."""
    detail = plain_detail(" ".join(words))
    theirs = (fact for fact in facts if fact.detail == detail and identities.subject(fact) == asker.key)
    nameless = key_of(unnamed(asker.name, detail))
    named = {identities.value(fact) for fact in theirs if fact.tense is Tense.CURRENT}
    return named | {nameless for fact in facts if key_of(fact.subject) == nameless}


def _entities(words: Sequence[str], identities: Identities) -> set[str]:
    return {identities.of(key) for key in readings(" ".join(words))}
