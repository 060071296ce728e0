"""Cuts an English sentence into clauses, and finds whom each is about."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from heedful import Correction, Relation, Stance, Statement

from . import values
from .corrections import read_amendment, read_change
from .predicates import read_predicate, rejecting, without_rejected
from .words import COMPANIONS, NOT_PEOPLE, VAGUE_NOUNS

SPEAKER = ""

Found = Statement | Correction

_COMPANION = "|".join(sorted(COMPANIONS))
_MY_COMPANION = rf"my (?:(?:best|little|big|older|younger|new) )?(?P<companion>{_COMPANION})"
_NAME = r"(?-i:[A-ZÀ-Þ][\w-]*(?: [A-ZÀ-Þ][\w-]+){0,2})"
_OPENING = r"""(?:(?:oh|ok(?:ay)?|so|well|also|and|but|btw|fyi|hi|hey|yes|yeah|no|actually|now|then|anyway|update|ps
    |sorry|oops|wait|correction|i\ meant?|guess\ what|by\ the\ way|just\ so\ you\ know|these\ days|recently
    |(?:please\ )?(?:remember|note|don'?t\ forget)(?:\ that)?
    |today|tomorrow|yesterday|(?:last|this|next)\ \w+|in\ \d{4}|\w+\ \w+\ ago)\ )*"""
_SUBJECT = re.compile(
    rf"(?P<opening>(?x:{_OPENING}))(?:(?P<speaker>i|we)(?:m|ve)?|{_MY_COMPANION}(?: (?P<called>{_NAME}))?"
    rf"|(?P<other>(?:the )?(?:project )?@?(?:{_NAME}|[\w-]+)(?: project| team| service| app)?))(?: |(?='))",
    re.IGNORECASE,
)
_CLAUSE_BREAK = re.compile(
    r"((?:[,;:(]|\s[-–—]|\s(?=(?:and|but|so|because) ))\s*(?:(?:and|but|so|because) )?)", re.IGNORECASE
)
# What these join belongs to one clause: "cashews, not peanuts", "left Initech and joined Globex".
_NO_BREAK = re.compile(r"(?:,| and| -)+ (?=not |instead of )|(?<=\w), (?=too\W*$)| \((?=not )", re.IGNORECASE)
_TRAILING = re.compile(r"(?:[^\w+#]|\b(?:xD|haha\w*)|(?<=[:;])[DP])+$")
_NOT_ASSERTED = re.compile(
    r"""\b(?:if|unless|wish|imagine|suppose|pretend|whether|hypothetically|dreamt|dreamed|jk|kidding|translate|example)\b
        |/s\b|^(?:do|does|did|is|are|am|can|could|would|should|who|what|where|when|why|which|how|forget)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_ENDS_WHAT_IS_ASSERTED = re.compile(r"\?|\b(?:says?|said|claims?|thinks?|thought|wrote|writes)\b", re.IGNORECASE)


def _whole(take: Callable[[str], str]) -> Callable[[str], str]:
    return lambda words: take(values.split(words)[0])


_IS = r"(?: is| are|'s)(?: now| actually)? "
_OWNER = rf"(?:my|(?P<same>her|his)|(?:{_MY_COMPANION}|(?P<owner>{_NAME}))'s)"
_POSSESSIONS = tuple(
    (re.compile(rf"(?x:{_OPENING}){pattern}", re.IGNORECASE), relation, take)
    for pattern, relation, take in (
        (rf"{_OWNER} (?P<detail>birthday|bday|anniversary){_IS}(?P<rest>.+)", Relation.HAS, values.date),
        (rf"my (?P<detail>fav(?:ou?rite)? \w+|hobby|major|pronouns){_IS}(?P<rest>.+)", Relation.HAS, values.literal),
        (rf"{_MY_COMPANION}(?:'s name is| is called| is named) (?P<rest>.+)", Relation.HAS, _whole(values.name)),
        (rf"{_MY_COMPANION} is (?P<rest>.+)", Relation.HAS, _whole(values.given_name)),
        (rf"{_MY_COMPANION} (?P<rest>{_NAME})(?!'|\w)", Relation.HAS, _whole(values.given_name)),
        (
            rf"(?:i|we)(?: have|'ve got| got| adopted) an? (?P<companion>{_COMPANION}) (?:named|called) (?P<rest>.+)",
            Relation.HAS,
            _whole(values.name),
        ),
        (rf"(?P<rest>{_NAME}) is {_MY_COMPANION}$", Relation.HAS, _whole(values.given_name)),
        (rf"my (?:new )?(?:manager|boss){_IS}(?P<rest>.+)", Relation.REPORTS_TO, _whole(values.given_name)),
        (
            rf"(?P<rest>{_NAME}) is my (?:new )?(?:manager|boss)(?: now)?$",
            Relation.REPORTS_TO,
            _whole(values.given_name),
        ),
        (
            rf"(?:(?:you can |please )?call me |my (?:nick)?name{_IS})(?P<rest>.+)",
            Relation.ALIAS,
            _whole(values.given_name),
        ),
        (
            r"i (?P<gone>no longer |don'?t |do not )?"
            r"have an? (?:severe |mild )?(?P<rest>[\w ]+?) allergy(?P<more> .+)?$",
            Relation.ALLERGIC_TO,
            _whole(values.thing),
        ),
    )
)
_MAY_POSSESS = re.compile(r"\b(?:my|her|his|named|called|call me|allergy)\b|'s ", re.IGNORECASE)
_SINGULAR = re.compile(r"\S*(?:s|ed|ly)|took|left|quit|grew|got|will|'ll|isn't|doesn't|can't|no|just|now|also")
_ABOUT_THINGS = (Relation.USES, Relation.DEPENDS_ON, Relation.ALIAS)
_LISTED = {
    Relation.LIKES: values.taste,
    Relation.DISLIKES: values.taste,
    Relation.ALLERGIC_TO: values.thing,
    Relation.SPEAKS: values.language,
    Relation.USES: values.proper_name,
    Relation.WORKS_ON: values.project,
}
_IT_IS = re.compile(r"(?:it'?s|it is|just|only) ", re.IGNORECASE)


def statements(sentences: Sequence[str], speaker: str) -> Iterator[Found]:
    """`speaker` is the display name, which names "my sister" where she has no name of her own."""
    for sentence in sentences:
        if not _NOT_ASSERTED.search(sentence):
            found = _read_clauses(_NO_BREAK.sub(" ", sentence), speaker)
            yield from found or ([] if "?" in sentence else read_amendment(_TRAILING.sub("", sentence)))


def _read_clauses(sentence: str, speaker: str) -> list[Found]:
    found: list[Found] = []
    last: Statement | None = None
    listed: list[Statement] = []
    is_a_list = False
    pieces = _CLAUSE_BREAK.split(sentence)
    for joint, written in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        if _ENDS_WHAT_IS_ASSERTED.search(written):
            break
        clause, is_joined = _TRAILING.sub("", written), "and" in joint.lower()
        said = _possession(clause, speaker, last) + _with_subject(clause, speaker, last)
        if not said and last and (item := _list_item(clause, last)):
            # One item without an "and" may be an aside, as in "I hate Mondays, ugh". To miss an allergy is worse.
            listed.append(item)
            is_a_list |= is_joined or len(listed) > 1 or last.relation in (Relation.ALLERGIC_TO, Relation.SPEAKS)
            if is_a_list:
                found, listed = found + listed, []
        elif not said and last and is_joined and _ends_an_employers_name(clause, last):
            found[-1] = last = replace(last, value=f"{last.value} and {clause}")
        else:
            said = said or _continuing(clause, last, found)
            found, listed, is_a_list = found + said, [], False
            last = next((each for each in reversed(said) if isinstance(each, Statement)), None)
    return found


def _possession(clause: str, speaker: str, last: Statement | None) -> list[Found]:
    for pattern, relation, take in _POSSESSIONS if _MAY_POSSESS.search(clause) else ():
        if not (found := pattern.match(clause)):
            continue
        parts, (rest, rejected) = found.groupdict(), without_rejected(found["rest"])
        owner: str | None = parts.get("owner") or SPEAKER
        if parts.get("same"):
            owner = _third_person(last)
        elif parts.get("detail") and parts.get("companion"):
            owner = Statement.unnamed(speaker, parts["companion"])
        if owner is not None and (value := take(rest)):
            said = Statement(owner, relation, value, parts.get("detail") or parts.get("companion") or "")
            said = replace(said, stance=Stance.ENDED) if parts.get("gone") else said
            return [said, *rejecting(said, rejected or without_rejected(parts.get("more") or "")[1], take)]
    return []


def _third_person(last: Statement | None) -> str | None:
    """Who "she" is, if the clause before was about one person other than the speaker."""
    if last and last.relation is Relation.HAS and last.detail.lower() in COMPANIONS:
        return last.value
    is_about_one_person = last and last.relation not in (*_ABOUT_THINGS, Relation.REPORTS_TO)
    return (last.subject or None) if last and is_about_one_person else None


def _with_subject(clause: str, speaker: str, last: Statement | None) -> list[Found]:
    if not (found := _SUBJECT.match(clause)):
        return []
    rest, opening, word = clause[found.end() :], found["opening"], (found["speaker"] or found["other"] or "").lower()
    if word == "i":
        return _about(SPEAKER, f"am {rest}" if found[0].lower().endswith("im ") else rest, opening)
    if word in ("we", "just", "recently", "finally"):  # "Just moved to Lisbon!"
        # Where "we" live is where the speaker lives. A team also moves, but to a tool and not to a town.
        said = read_predicate(SPEAKER, rest, opening)
        at_home = [s for s in said if s.relation in (Relation.LIVES_IN, Relation.STAYS_IN)]
        return [*(s for s in at_home if values.known_place(s.value))] or [*read_change(None, rest)]
    if word == "it":
        return _about(last.subject, rest) if last and last.subject and last.relation in _ABOUT_THINGS else []
    if found["companion"] or word in ("he", "she"):
        subject = _third_person(last) if word else found["called"] or Statement.unnamed(speaker, found["companion"])
        return [s for s in _about(subject, rest, opening) if not _is_alias(s)] if subject else []
    subject = values.thing(values.split(found["other"])[0]).removeprefix("@")
    about = _about(subject, rest, opening) if subject else []
    return [s for s in about if isinstance(s, Correction) or _can_be_subject(found["other"], rest, s.relation)]


def _about(subject: str, words: str, opening: str = "") -> list[Found]:
    return [*read_predicate(subject, words, opening)] or [*read_change(subject, words)]


def _is_alias(found: Found) -> bool:
    return isinstance(found, Statement) and found.relation is Relation.ALIAS


def _can_be_subject(subject: str, predicate: str, relation: Relation) -> bool:
    """Only a name can do what people do, and only with a verb in the singular: "cats like fish" is about nobody."""
    words = subject.lower().split()
    verb = predicate.partition(" ")[0].lower()
    is_singular = bool(_SINGULAR.fullmatch(verb))
    is_thing = words[0] == "the" or words[-1] in NOT_PEOPLE or words[-1] in VAGUE_NOUNS or words[-1].endswith("ing")
    return is_singular and (relation in _ABOUT_THINGS or not is_thing)


def _list_item(clause: str, last: Statement) -> Statement | None:
    if last.relation not in _LISTED or last.when.strip() or last.stance is Stance.RETRACTED:
        return None
    written, tail = values.split(clause)
    value = _LISTED[last.relation](written) if values.ONLY_ADVERBS.fullmatch(tail) else ""
    is_item = value and value.count(" ") < 2 and not read_predicate(last.subject, clause)
    return replace(last, value=value) if is_item else None


def _ends_an_employers_name(clause: str, last: Statement) -> bool:
    """As in "I work at Marks and Spencer"."""
    is_employer = last.relation is Relation.WORKS_AT and last.stance is not Stance.RETRACTED and not last.when.strip()
    return is_employer and bool(clause) and values.personal_name(values.split(clause)[0]) == clause


def _continuing(clause: str, last: Statement | None, found: Sequence[Found]) -> list[Found]:
    """A clause with no subject of its own: "… and work at Acme", "… and joined Globex" or "…, it's cashews"."""
    if found and isinstance(left := found[-1], Correction) and not left.new:
        joined = values.proper_name(values.split(clause.removeprefix("joined "))[0])
        if joined and clause.startswith("joined "):
            return [replace(left, new=joined)]
        return _about(left.subject, clause) if left.subject is not None else []
    if last is None or last.relation is Relation.HAS:
        return []
    if last.stance is Stance.DENIED and (it_is := _IT_IS.match(clause)):
        item = _LISTED.get(last.relation, values.proper_name)(values.split(clause[it_is.end() :])[0])
        return [replace(last, value=item, stance=Stance.HOLDS)] if item else []
    return _about(last.subject, clause)
