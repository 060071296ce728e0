"""Reads plain English statements: a subject, perhaps some auxiliaries, a known verb and its value."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from .. import relations as r
from ..names import Kind
from ..relations import COMPANIONS, SYNONYMS, Relation, plain_detail, unnamed
from ..statements import SPEAKER, Stance, Statement
from . import english_values as values
from .english_words import NOT_PEOPLE, VAGUE_NOUNS


@dataclass(frozen=True, slots=True)
class Verb:
    pattern: str
    relation: Relation
    value: Callable[[str], str]
    stance: Stance = Stance.HOLDS
    others_value: Callable[[str], str] | None = None
    """A stricter test for when the subject is not "I", and so may not be a person at all."""


# "be" stands for any of its forms, which `_CLAUSE` has by then taken among the auxiliaries.
_VERBS = (
    Verb(
        "(?:lives?|living|be based|be located|settled) in", r.LIVES_IN, values.place, others_value=values.proper_place
    ),
    Verb("lived in", r.LIVES_IN, values.proper_place, Stance.ENDED),
    Verb(
        r"(?:moved|relocated)(?: back| over| house)?(?: from (?P<origin>[\w ]{2,30}?))? to",
        r.LIVES_IN,
        values.place,
        others_value=values.proper_place,
    ),
    Verb("moved (?:out of|away from)", r.LIVES_IN, values.proper_place, Stance.ENDED),
    Verb("(?:be|comes?) from|grew up in", r.COMES_FROM, values.proper_place, others_value=values.known_place),
    Verb("be (?:in|staying in|visiting)", r.STAYS_IN, values.known_place),
    Verb(
        r"be (?=(?:on (?:vacation|holiday|leave|pto|parental leave)|out of (?:the )?office|ooo)\b"
        r"|(?:away|off|out) (?:until|till?|today|tomorrow|(?:this|next|all) week|on \w+day))",
        r.AWAY,
        values.absence,
    ),
    Verb("(?:works?|working) at", r.WORKS_AT, values.employer),
    Verb("(?:work|working) for", r.WORKS_AT, values.employer),  # Not "works": "the 3pm slot works for Ben".
    Verb(
        "(?:got|started|took|accepted) (?:a |my )?(?:new )?(?:job|role|position) (?:at|with)",
        r.WORKS_AT,
        values.employer,
    ),
    Verb("joined|started(?: working)? at", r.WORKS_AT, values.new_employer),
    Verb(
        "left|quit|resigned from|(?:left|quit) my job at|worked (?:at|for)",
        r.WORKS_AT,
        values.new_employer,
        Stance.ENDED,
    ),
    Verb("be (?:on|in|part of)|joined|(?:moved|switched|transferred) to", r.MEMBER_OF, values.team),
    Verb("left", r.MEMBER_OF, values.team, Stance.ENDED),
    Verb("(?:study|studies|studying) at", r.STUDIES_AT, values.proper_name),
    Verb("reports? to", r.REPORTS_TO, values.name),
    Verb("(?:works?|working) on", r.WORKS_ON, values.thing),
    Verb("(?:stopped|finished) working on", r.WORKS_ON, values.thing, Stance.ENDED),
    Verb("leads?|leading|owns|took over|taking over|be in charge of|be responsible for", r.LEADS, values.thing),
    Verb("own(?= the )|be the (?:new |tech )?(?:lead|owner) (?:on|of|for)", r.LEADS, values.thing),
    Verb("depends on|be blocked (?:by|on)", r.DEPENDS_ON, values.thing),
    Verb("uses?|runs on|be (?:built|written) (?:on|in|with)", r.USES, values.proper_name),
    Verb("(?:like|love|enjoy|adore|prefer)s?|be a (?:big |huge )?fan of", r.LIKES, values.liking),
    Verb("(?:hate|dislike)s?|can'?t stand", r.DISLIKES, values.liking),
    Verb("be allergic to", r.ALLERGIC_TO, values.phrase),
    Verb("speaks?|be fluent in", r.SPEAKS, values.language),
    Verb("go(?:es)? by|be (?:also )?(?:known as|called)|be short for|stands for|aka", r.ALIAS, values.one_name),
    Verb("(?:works?|working) as|be", r.ROLE, values.job),
)
_VERB_PATTERNS = [(re.compile(rf"(?:be )?(?:{verb.pattern})(?:(?<= )| )", re.IGNORECASE), verb) for verb in _VERBS]

_COMPANION = "|".join(word for word in (*COMPANIONS, *SYNONYMS) if word.isascii() and plain_detail(word) in COMPANIONS)
_MY_COMPANION = rf"my (?:(?:best|little|big|older|younger|new) )?(?P<companion>{_COMPANION})"
_NAME = r"(?-i:[A-ZÀ-Þ][\w-]*(?: [A-ZÀ-Þ][\w-]+){0,2})"
_OPENING = r"""(?:(?:oh|ok(?:ay)?|so|well|also|and|but|btw|fyi|hi|hey|yes|yeah|no|actually|now|then|anyway|update|ps
    |guess\ what|by\ the\ way|just\ so\ you\ know|(?:please\ )?(?:remember|note)(?:\ that)?|these\ days|recently
    |today|tomorrow|yesterday|(?:last|this|next)\ \w+|in\ \d{4}|\w+\ \w+\ ago)\ )*"""
_AUXILIARIES = r"""(?:(?:'m|'s|'re|'ve|'ll|am|is|are|was|were|be|been|have|has|will|do|does|not|no\ longer|used\ to
    |never|(?:do|does|is|are)n'?t|just|now|still|also|really|actually|currently|recently|finally|officially
    |originally|absolutely|mostly|severely|already)\ )*"""
_PREDICATE = re.compile(rf"(?P<auxiliaries>{_AUXILIARIES})(?P<rest>.+)", re.VERBOSE | re.IGNORECASE)
_SUBJECT = re.compile(
    rf"(?P<opening>(?x:{_OPENING}))(?:(?P<speaker>i|we)(?:m|ve)?|{_MY_COMPANION}(?: (?P<called>{_NAME}))?"
    rf"|(?P<other>(?:the )?(?:project )?@?(?:{_NAME}|[\w-]+)(?: project| team| service| app)?))(?: |(?='))",
    re.IGNORECASE,
)
_BE = re.compile(r"'m|'s|'re|\b(?:am|is|are|was|were|be|been|isn'?t|aren'?t)\b")
_PAST = re.compile(r"no longer|used to|\bw(?:as|ere)\b")
_PERFECT = re.compile(r"have|has|'ve")
_NEGATED = re.compile(r"n['o]?t\b|\bnever\b")
_ANY_MORE = re.compile(r"any ?more|any longer")
_CLAUSE_BREAK = re.compile(
    r"(?:[,;:(]|\s[-–—]|\s(?=(?:and|but|so|because) ))\s*(?:(?:and|but|so|because) )?", re.IGNORECASE
)
_NOT_ASSERTED = re.compile(
    r"""\b(?:if|unless|wish|imagine|suppose|pretend|whether|hypothetically|dreamt|dreamed|jk|kidding|translate|example)\b
        |/s\b|^(?:do|does|did|is|are|am|can|could|would|should|who|what|where|when|why|which|how)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_ENDS_WHAT_IS_ASSERTED = re.compile(r"\?|\b(?:says?|said|claims?|thinks?|thought|wrote|writes)\b", re.IGNORECASE)

_IS = r"(?: is| are|'s)(?: now)? "
_POSSESSIONS: tuple[tuple[re.Pattern[str], Relation, Callable[[str], str]], ...] = tuple(
    (re.compile(rf"(?x:{_OPENING}){pattern}", re.IGNORECASE), relation, value)
    for pattern, relation, value in (
        (
            rf"(?:my|(?:{_MY_COMPANION}|(?P<owner>{_NAME}))'s) (?P<detail>birthday|bday|anniversary){_IS}(?P<rest>.+)",
            r.HAS,
            values.date,
        ),
        (rf"my (?P<detail>fav(?:ou?rite)? \w+|hobby|major|pronouns){_IS}(?P<rest>.+)", r.HAS, values.literal),
        (rf"{_MY_COMPANION}(?:'s name is| is called| is named) (?P<rest>.+)", r.HAS, values.name),
        (rf"{_MY_COMPANION}(?: is)? (?P<rest>.+)", r.HAS, values.proper_name),
        (
            rf"(?:i|we)(?: have|'ve got| got| adopted) an? (?P<companion>{_COMPANION}) (?:named|called) (?P<rest>.+)",
            r.HAS,
            values.name,
        ),
        (rf"(?P<rest>{_NAME}) is {_MY_COMPANION}\W*$", r.HAS, values.proper_name),
        (rf"(?:my|our) (?:new )?(?:home|flat|apartment|house){_IS}in (?P<rest>.+)", r.LIVES_IN, values.proper_place),
        (rf"my (?:new )?(?:manager|boss){_IS}(?P<rest>.+)", r.REPORTS_TO, values.one_name),
        (rf"(?P<rest>{_NAME}) is my (?:new )?(?:manager|boss)\b(?!')", r.REPORTS_TO, values.proper_name),
        (rf"(?:(?:you can |please )?call me |my (?:nick)?name{_IS})(?P<rest>.+)", r.ALIAS, values.one_name),
        (r"i have an? (?:severe |mild )?(?P<rest>\w+) allergy", r.ALLERGIC_TO, values.phrase),
    )
)
_SINGULAR = (
    "took",
    "left",
    "quit",
    "grew",
    "got",
    "will",
    "'ll",
    "isn't",
    "doesn't",
    "can't",
    "no",
    "just",
    "now",
    "also",
)
_END_OF_A_LIST = re.compile(r"(?: (?:too|as well|either|a lot))?\W*")
_LISTABLE = (r.LIKES, r.DISLIKES, r.ALLERGIC_TO, r.SPEAKS, r.USES)


def statements(sentence: str, speaker: str) -> Iterator[Statement]:
    if _NOT_ASSERTED.search(sentence):
        return
    last: Statement | None = None
    for clause in _CLAUSE_BREAK.split(" ".join(sentence.split())):
        if _ENDS_WHAT_IS_ASSERTED.search(clause):
            return
        found = [*_possessions(clause, speaker), *_with_subject(clause, speaker)] or _continuing(clause, last)
        yield from found
        last = found[-1] if found else None


def _possessions(clause: str, speaker: str) -> Iterator[Statement]:
    for pattern, relation, take in _POSSESSIONS:
        if (found := pattern.match(clause)) and (value := take(found["rest"])):
            parts = found.groupdict()
            detail = plain_detail(parts.get("detail") or parts.get("companion") or "")
            owner = unnamed(speaker, parts["companion"]) if parts.get("detail") and parts.get("companion") else None
            yield Statement(owner or parts.get("owner") or SPEAKER, relation, value, detail)
            return


def _with_subject(clause: str, speaker: str) -> list[Statement]:
    found = _SUBJECT.match(clause)
    if not found:
        return []
    rest, opening = clause[found.end() :], found["opening"]
    if found["speaker"]:
        rest = f"am {rest}" if found[0].lower().endswith("im ") else rest
        if found["speaker"].lower() == "i":
            return _predicate(SPEAKER, rest, opening)
        return _of_a_household(_predicate(SPEAKER, rest, opening))
    if found["companion"]:
        said = _predicate(found["called"] or unnamed(speaker, found["companion"]), rest, opening)
        return [statement for statement in said if statement.relation is not r.ALIAS]
    if found["other"].lower() in ("just", "recently", "finally", "currently"):  # "Just moved to Lisbon!"
        return _of_a_household(_predicate(SPEAKER, rest, opening))
    subject = values.thing(found["other"]).removeprefix("@")
    said = _predicate(subject, rest, opening, strict=True) if subject else []
    return [statement for statement in said if _can_be_subject(found["other"], rest, statement.relation)]


def _of_a_household(said: list[Statement]) -> list[Statement]:
    """Where "we" live is where the speaker lives. A team also moves, but to a tool and not to a town."""
    return [s for s in said if s.relation in (r.LIVES_IN, r.STAYS_IN) and values.known_place(s.value)]


def _can_be_subject(subject: str, predicate: str, relation: Relation) -> bool:
    """Only a name can do what people do, and only with a verb in the singular: "cats like fish" is about nobody."""
    words = subject.lower().split()
    verb = predicate.partition(" ")[0].lower()
    is_singular = verb.endswith(("s", "ed", "ly")) or verb in _SINGULAR
    is_thing = words[0] == "the" or words[-1] in NOT_PEOPLE or words[-1] in VAGUE_NOUNS or words[-1].endswith("ing")
    return is_singular and (relation.subject_kind is not Kind.PERSON or not is_thing)


def _predicate(subject: str, words: str, opening: str = "", *, strict: bool = False) -> list[Statement]:
    parts = _PREDICATE.match(words)
    if not parts:
        return []
    auxiliaries = parts["auxiliaries"].lower()
    predicate = f"be {parts['rest']}" if _BE.search(auxiliaries) else parts["rest"]
    for pattern, verb in _VERB_PATTERNS:
        if not (found := pattern.match(predicate)):
            continue
        rest = predicate[found.end() :]
        value = (verb.others_value if strict and verb.others_value else verb.value)(rest)
        is_ahead = "will" in auxiliaries or "'ll" in auxiliaries
        if value and (verb.relation.lifetime or not is_ahead):
            said = Statement(
                subject, verb.relation, value, "", verb.stance, opening + rest.partition(value)[2], is_ahead
            )
            return _with_what_it_implies(_as_qualified(said, auxiliaries), found)
    return []


def _as_qualified(said: Statement, auxiliaries: str) -> Statement:
    is_negated = _NEGATED.search(auxiliaries)
    if _ANY_MORE.search(said.when) if is_negated else _PAST.search(auxiliaries):
        return replace(said, stance=Stance.ENDED)
    if is_negated:
        return replace(said, relation=r.DISLIKES) if said.relation is r.LIKES else replace(said, stance=Stance.DENIED)
    goes_on = _PERFECT.search(auxiliaries) and said.when.startswith((" for ", " since "))  # "I've lived here for years"
    return replace(said, stance=Stance.HOLDS) if goes_on else said


def _with_what_it_implies(said: Statement, verb: re.Match[str]) -> list[Statement]:
    """ "Moved from Porto to Lisbon" and "a designer at Acme" each say two things."""
    if said.relation is r.LIVES_IN and said.stance is Stance.HOLDS and "origin" in verb.re.groupindex:
        origin = values.place(verb["origin"] or said.when.partition(" from ")[2])
        return [replace(said, value=origin, stance=Stance.ENDED), said] if origin else [said]
    if said.relation is r.ROLE and (employer := values.proper_name(said.when.partition(" at ")[2])):
        return [said, replace(said, relation=r.WORKS_AT, value=employer)]
    if said.relation is r.WORKS_AT and (job := values.job(said.when.partition(" as ")[2])):
        return [said, replace(said, relation=r.ROLE, value=job)]
    return [said]


def _continuing(clause: str, last: Statement | None) -> list[Statement]:
    """A clause with no subject of its own: "… and work at Acme", or the next item of a list."""
    if last is None:
        return []
    if found := _predicate(last.subject, clause.removeprefix("now "), strict=last.subject != SPEAKER):
        return found if last.relation is not r.HAS else []
    item, remainder = values.phrase(clause), clause.partition(values.phrase(clause) or clause)[2]
    is_item = last.relation in _LISTABLE and item and _END_OF_A_LIST.fullmatch(remainder) and item.count(" ") < 2
    return [replace(last, value=item)] if is_item and not last.when.strip() else []
