"""Find secrets that have no shape of their own and are known by their label: "the wifi password is ..."."""

import re
from collections.abc import Iterator

MIN_PASSWORD_LENGTH = 4
MIN_KEY_LENGTH = 8

_LABEL = re.compile(
    r"""
    (?P<phrase> pass[ ]?phrase | (?:seed|recovery)[ ]phrase )
    | (?P<password> pass[ ]?(?:word|code)s?(?![ ]hidden\]) | passwd | (?<![a-z])(?:pwd?|p/w)
        | (?<![a-z])pass(?=[:=]) | (?:wifi|my|admin)[ ]pass(?=[ ]is[ ]\S{0,40}\d)
        | 비밀[ ]?번호 | 비번 | 패스워드 | 암호 )
    | (?P<pin> (?<![a-z])(?:pin(?:[ ](?:code|number))?|otp) | 인증[ ]?번호 | 핀[ ]?번호
        | (?:2fa|verification|security|door|access|backup|recovery)[ ]code )
    | (?P<key> (?:api|access|secret|private|licen[cs]e|account|signing|encryption)[ _-]?(?:key|키) | _key
        | secret | token | 토큰 | 시크릿 )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_VALUE = re.compile(
    r"""
    (?: (?<![ -~]) | (?![\w./(@]|-\w) )     # The label is a whole word, though Korean needs no space after it.
    ["'*]{0,2}
    (?: [ ](?:for|to|of|on)(?:[ ][\w.@'-]{1,40}){1,4}?(?=[ ]is\b|:) )?
    (?: [ ]{0,3}(?P<assigned>=>|->|[:=])[*]{0,2}
      | (?P<stated> (?:['’]s|[ ](?:is|are|was|to|will[ ]be))(?:[ ](?:now|still|just|(?:changed|reset|set)[ ]to))?:?
        | [ ]-(?=[ ]) | [은는이가을를] )
    )?
    \s{0,4}
    (?<![a-z])
    (?: (?:["“'‘]|`{1,3}|\|\|) (?P<quoted>[^\n"”'’`|]{1,200}+) ["”'’`|]
      | (?P<bare>[!-~À-ɏ！-～]{1,100}+) )
    """,
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_CLAUSE_END = re.compile(
    r"[.,;!)]|[ \t]*(?:$|\r?\n)| (?:btw|lol|if|and|but|so|for|please|pls|thanks|ok|remember)\b"
    r"| ?(?:이?야|이?에요|예요|입니다|임)"
)
_KOREAN_UNIT = re.compile(r"년|월|일(?!\s?(?:거|걸))|시|분|번|개|자리|원|회")
_REST_OF_WORD = re.compile(r"[!-~]+")
# Ordinary speech seldom runs for four words without a short one.
_RANDOM_WORDS = re.compile(r"[a-z]{4,}+(?: [a-z]{4,}+){3,7}(?=[.,;!]|\s*$|\r?\n)")
_SEVERAL_WORDS = re.compile(r"[a-z]++(?: [a-z]++){2,23}")
_NOT_A_SECRET = re.compile(
    r"""
    \d{4}[-/.]\d\d?[-/.]\d\d?(?:T[\d:+Z.-]+)? | \d\d?[-/.]\d\d?(?:[-/.]\d{2,4})?     # dates
    | \d\d?(?:[:.]\d\d){0,2}(?:[ap]m)? | \d{1,3}(?:st|nd|rd|th|[a-z]|min|days?|hrs?|\+|%|-[a-z]+)   # times, amounts
    | v?\d+(?:\.\d+)+ | https?://.* | <.*> | \$?\{.*\} | \$[a-z_]+ | [*x.]+ | \[[a-z]+ | [a-z_.]+[(\[].*
    | 1password | 2fa | [a-z]+(?:['/-][a-z]{1,10}){1,2}
    """,
    re.IGNORECASE | re.VERBOSE,
)
# What people say about a password, as against the password itself.
_DESCRIPTION = re.compile(
    r"""
    [a-z]{2,}(?:ed|ing|ly|able|ible|less|ful|ous|day|ive|ory)
    | wrong|(?:in)?correct|(?:in)?valid|right|weak|strong|long|short|(?:in)?secure|(?:un)?safe|fine|good|okay|easy|hard
    | same|different|blank|empty|null|none|true|false|gone|lost|broken|stolen|forgotten|unknown|hidden|reset|change
    | ready|done|here|there|below|above|that|this|what|which|where|when|with|from|your|mine|their|ours|something|also
    | still|just|never|always|about|only|very|like|optional|necessary|important|temporary|private|public|simple|awful
    | tomorrow|tonight|next|later|soon|overdue|expire|login|work|make|keep|access|match|string|please|been|back|stale
    | default|case|characters
    """,
    re.IGNORECASE | re.VERBOSE,
)


def is_random(value: str) -> bool:
    """Whether the value is unlike a word: it has a digit, a symbol or a capital inside."""
    return bool(re.search(r"[\d!@#$%^&*+=~]|[a-z][A-Z]", value))


def spans(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and kind of each labelled secret."""
    position = 0
    while label := _LABEL.search(text, position):
        position = label.end()
        if (value := _VALUE.match(text, position)) and (span := _secret_span(label.lastgroup, value)):
            yield *span, "API key" if label["key"] else "password"
            position = span[1]


def _secret_span(label: str | None, value: re.Match[str]) -> tuple[int, int] | None:
    introduced = bool(value["assigned"] or value["stated"])
    if quoted := value["quoted"]:
        plain_words_count = introduced and (label in ("password", "phrase") or bool(value["assigned"]))
        return value.span("quoted") if plain_words_count or _fits(label, quoted) else None

    text, start = value.string, value.start("bare")
    word = value["bare"].rstrip(".,;:?)\"'")
    end = start + len(word)
    if _NOT_A_SECRET.fullmatch(word) or _KOREAN_UNIT.match(text, end):
        return None
    if _fits(label, word):
        rest = _REST_OF_WORD.match(text, value.end())
        return start, rest.end() if rest else end
    if not introduced or len(word) < MIN_PASSWORD_LENGTH:
        return None
    several = _SEVERAL_WORDS if label == "phrase" else _RANDOM_WORDS
    if label in ("phrase", "password") and (words := several.match(text, start)):
        return words.span()
    is_whole_answer = value["assigned"] == "=" or _CLAUSE_END.match(text, end)
    return (start, end) if label == "password" and is_whole_answer and not _DESCRIPTION.fullmatch(word) else None


def _fits(label: str | None, word: str) -> bool:
    """Whether the word, by its look alone, is the kind of secret that the label names."""
    if label == "pin":
        return bool(re.fullmatch(r"\d{4,8}#?", word))
    if label == "key":
        return len(word) >= MIN_KEY_LENGTH and is_random(word) and not word.replace(",", "").isdigit()
    return len(word) >= MIN_PASSWORD_LENGTH and is_random(word.rstrip("!"))
