"""Finds the secrets that have no shape of their own and are known by a label: "the wifi password is ...".

The label, the words that tie it to a value and the value's own look are weighed together. The words are in each
language's `secrets.toml`.
"""

import re
from collections.abc import Iterator
from enum import Enum, IntEnum, auto

from heedful import cached_for_packs, word_list, word_pattern

from .links import LINK
from .values import API_KEY, PASSWORD, Look, Secret, could_be_key, look_of

NEAR = 80
"""How many characters before or after a label are searched for its value."""


class Label(Enum):
    """Each has the word list `secrets.NAME_label`."""

    PHRASE = auto()
    PASSWORD = auto()
    PIN = auto()
    KEY = auto()
    AMBIGUOUS = auto()
    """A word such as "pass", which means a password only if the value looks like one."""
    LOGIN = auto()
    """What follows may be just the account's name."""


class Tie(IntEnum):
    """How plainly the text says that a value belongs to the label."""

    ADJACENT = auto()
    STATED = auto()
    ASSIGNED = auto()


# Names in code and configuration, which are the same in every language.
_IN_CODE = {
    Label.PASSWORD: r"pass(?:word|wd)(?! hidden\])|(?<![a-z])pwd?|(?<=[a-z\d][_.])pass"
    r"|(?-i:(?<=[a-z])P(?:ass|wd)|(?<=[A-Z]{2})(?<!BY)(?<!COM)P(?:ASS|WD))",
    Label.KEY: r"(?:api|access|secret|private|licen[cs]e|account|signing|encryption|master|auth)[_-]?key(?:_base)?"
    r"|(?<!sort)(?<!cache)(?<!primary)(?<!foreign)(?<!partition)(?<!public)(?<!object)(?<!idempotency)_key"
    r"|secret|token|_auth",
}
# The label is a whole word, though some languages need no space after it.
_LABEL_END = re.compile(
    r"""(?:_(?:prod|dev|test|staging|old|new|\d))? (?:(?<![ -~])|(?![\w./(@]|-\w)) (?:(?!'s\ )["']\]?|[*`]{1,2})?""",
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)
_SIGN = re.compile(r" {0,20}(?:(?P<assigns>:=|=(?![=>]))|=>|->|→|:|[-–—](?= ))\*{0,2}")
_VALUE = re.compile(
    r"""\s{0,20} (?<![a-z])
    (?: (?:["“'‘]|`{1,3}\n?|\|\||\*\*) (?P<quoted>[^\n"”'’`|]{1,200}?) (?:["”'’`|]|\n`|\*\*)
      | (?P<bare>(?>(?:(?![;&]\w{2,20}=)[!-~À-ɏ！-～])+)) )""",
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)
_ACCOUNT = r"\s{0,4}[`\"']?(?P<account>[\w.@+-]{1,60}+)[`\"']?(?:(?P<slash> ?[/:|] ?)|, ?|{})"
_TOKEN = re.compile(r"(?<![!-~])[(\"'`]?([!-~]{4,100}+)(?![!-~])")
_ALONE = re.compile(r"[\s`|]*+([\w!@#$%^&*+~-]{8,40}+)[\s`|]*+", re.ASCII)
_PUNCTUATION = ".,;:?)\"'`"
_PIN = re.compile(r"\d{4,8}#?|\d{3}[ -]\d{3}")
_YEAR = re.compile(r"20[2-3]\d")
# Ordinary speech seldom runs for four words without a short one.
_RANDOM_WORDS = re.compile(r"[a-z]{4,}+(?: [a-z]{4,}+){3,7}(?=[.,;!]|\s*$|\r?\n)")
_SEVERAL_WORDS = re.compile(r"[a-z]++(?: [a-z]++){2,23}")

_Span = tuple[int, int]


def find(text: str) -> Iterator[Secret]:
    if (alone := _ALONE.fullmatch(text)) and _is_unmistakable(alone[1]):
        yield Secret(*alone.span(1), PASSWORD)  # The answer to "what's the password?".
    labels, position = _labels(), 0
    searched = LINK.sub(lambda link: "/" * len(link[0]), text) if "/" in text else text
    while found := labels.search(searched, position):
        label, position = Label[found.lastgroup or ""], found.end()
        if not (end := _LABEL_END.match(text, position)) or _opens_a_meeting(text, found):
            continue
        before = text[max(0, found.start() - NEAR) : found.start()]
        if span := _value_after(label, text, end.end(), before) or _value_near(label, searched, found):
            yield Secret(*span, API_KEY if label is Label.KEY else PASSWORD)
            position = max(position, span[1])
            if another := _next_in_a_list(text, position):
                yield Secret(*another, PASSWORD)


@cached_for_packs()
def _labels() -> re.Pattern[str]:
    lists = (word_list(f"secrets.{label.name.lower()}_label") for label in Label)
    choices = ((label, [*words, _IN_CODE.get(label, "(?!)")]) for label, words in zip(Label, lists, strict=True))
    return re.compile("|".join(f"(?P<{label.name}>{'|'.join(words)})" for label, words in choices), re.I | re.ASCII)


def _next_in_a_list(text: str, position: int) -> _Span | None:
    """The second of "the passwords are maple77 and cedar88", if nothing follows it."""
    if not (
        (joined := word_pattern("secrets.and").match(text, position)) and (value := _VALUE.match(text, joined.end()))
    ):
        return None
    word, span = _word_of(value)
    is_last = word_pattern("secrets.clause_end").match(text, span[1])
    return span if is_last and _fits(Label.PASSWORD, Tie.ADJACENT, word) else None


def _opens_a_meeting(text: str, label: re.Match[str]) -> bool:
    """An invitation's code is meant to be passed on, and a reminder to join is useless without it."""
    around = text[max(0, label.start() - 3 * NEAR) : label.end()]
    return bool(word_pattern("secrets.meeting_code", within="(?a:{})$").search(around))


def _value_after(label: Label, text: str, position: int, before: str) -> _Span | None:
    tie, position = _tie(text, position, before)
    names_both = word_pattern("secrets.account_and", within="{}$").search(before)
    if names_both or label is Label.LOGIN:
        pair = word_pattern("secrets.and", within=_ACCOUNT).match(text, position)
        if pair and (value := _VALUE.match(text, pair.end())):
            word, span = _word_of(value)
            least = (Look.WORD if tie > Tie.ADJACENT else Look.MIXED) if names_both else Look.STRONG
            if word == pair["account"] or look_of(word) >= min(least, Look.MIXED if pair["slash"] else least):
                return None if _describes(word) else span
            if names_both:
                return None
    value = _VALUE.match(text, position)
    return _judge(label, tie, value) if value else _value_in_another_script(label, text, position)


def _tie(text: str, position: int, before: str) -> tuple[Tie, int]:
    """Read on from a label to where its value would start."""
    is_changed = word_pattern("secrets.changing", within="{}$").search(before)
    if is_changed and (to := word_pattern("secrets.changed_to").match(text, position)):
        return Tie.STATED, to.end()
    if which := word_pattern("secrets.which_one").match(text, position):
        position = which.end()
    if sign := _SIGN.match(text, position):
        return Tie.ASSIGNED if sign["assigns"] else Tie.STATED, sign.end()
    if verb := word_pattern("secrets.is").match(text, position):
        return Tie.STATED, verb.end()
    return Tie.ADJACENT, position


def _judge(label: Label, tie: Tie, value: re.Match[str]) -> _Span | None:
    text, (word, (start, end)) = value.string, _word_of(value)
    if label is Label.PIN and (pin := _PIN.match(text, start)) and pin.end() >= end:
        word, end = pin[0], pin.end()
    if word_pattern("secrets.unit").match(text, end):
        return None
    if _fits(label, tie, word):
        return start, end
    if tie is Tie.ADJACENT or not (label in (Label.PASSWORD, Label.PHRASE) or tie is Tie.ASSIGNED):
        return None
    if words := _RANDOM_WORDS.match(text, start):
        return None if all(map(_describes, words[0].split()[:2])) else words.span()
    if label is Label.PHRASE and (words := _SEVERAL_WORDS.match(text, start)):
        return None if _describes(word) else words.span()
    if look_of(word) is Look.HARMLESS or label in (Label.LOGIN, Label.PIN) or (label is Label.KEY and word.isdigit()):
        return None
    if value["quoted"]:
        return start, end
    if _describes(word):
        return None
    return (start, end) if tie is Tie.ASSIGNED or word_pattern("secrets.clause_end").match(text, end) else None


def _fits(label: Label, tie: Tie, word: str) -> bool:
    """Whether the word, by its look alone, is the kind of secret that the label names."""
    if label is Label.KEY:
        return could_be_key(word)
    if tie is Tie.ADJACENT and (word.isalpha() or _YEAR.fullmatch(word) or "=" in word.rstrip("=")):
        return False
    if label is Label.PIN:
        return bool(_PIN.fullmatch(word))
    is_doubtful = label is Label.LOGIN or (label is Label.AMBIGUOUS and tie is Tie.ADJACENT)
    return look_of(word) >= (Look.STRONG if is_doubtful else Look.MIXED)


def _value_in_another_script(label: Label, text: str, position: int) -> _Span | None:
    found = word_pattern("secrets.native_value").match(text, position) if label is Label.PASSWORD else None
    return found.span(found.lastindex or 0) if found else None


def _value_near(label: Label, text: str, found: re.Match[str]) -> _Span | None:
    """One that comes first, as in "use ... as the password", or that could hardly be anything but a password."""
    for token in _TOKEN.finditer(text, max(0, found.start() - NEAR), found.end() + NEAR):
        word, start = token[1].rstrip(_PUNCTUATION), token.start(1)
        end = start + len(word)
        if token.start() < found.end() and found.start() < token.end():
            continue
        is_named = end < found.start() and word_pattern("secrets.is_the").fullmatch(text, token.end(), found.start())
        if is_named and word_pattern("secrets.label_is_whole").match(text, found.end()):
            if _fits(label, Tie.ADJACENT, word):
                return start, end
        elif label is not Label.KEY and _is_unmistakable(word) and not _is_what_it_is_for(text, start):
            return start, end
    return None


def _is_what_it_is_for(text: str, start: int) -> bool:
    return bool(word_pattern("secrets.about", within="{}$").search(text, max(0, start - NEAR), start))


def _word_of(value: re.Match[str]) -> tuple[str, _Span]:
    if value["quoted"]:
        return value["quoted"], value.span("quoted")
    word, start = value["bare"].rstrip(_PUNCTUATION), value.start("bare")
    return word, (start, start + len(word))


def _describes(word: str) -> bool:
    """Whether it is what people say about a password, as against the password itself."""
    return bool(word_pattern("secrets.description").fullmatch(word.rstrip("!")))


def _is_unmistakable(word: str) -> bool:
    return look_of(word) is Look.STRONG and word not in (word.lower(), word.upper()) and not {"=", "/"} & set(word)
