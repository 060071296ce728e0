"""Reduces a task's name to the words that tell it from another."""

import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize

import Stemmer

from heedful import Goal


def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


_EMPTY = _listed("""
    a about again all already also an and any are as at be been both but by can could did do done everything for from
    had has have her him his i i'll i'm i've in into is it it's its just me my now of off on one or our out over please
    so that that's the their them then these they thing this those to too up us was we were will with you your
    deadline deadlines due goal goals reminder reminders
    이거 그거 저거 이것 그것 이 그 저 내 제 거 것 건 좀 다 방금 아까 이미 다시 알림 알람 리마인더 마감 일정 하기
""")
_IRREGULAR_PAST = dict(
    pair.split(":")
    for pair in _listed("""
    bought:buy brought:bring built:build fed:feed gave:give made:make met:meet paid:pay ran:run rang:call sent:send
    sold:sell spoke:speak told:tell took:take went:go written:write wrote:write phoned:call
    """)
)
_WORD = re.compile(r"[가-힣]+|[^\W_가-힣]+(?:'[a-z]+)?")
_KOREAN_ENDING = re.compile("(?<=..)(?:[은는이가도에의기]|에서|에게|한테|까지|으로|하기|하는|해야)$|(?<=.)[을를]$")
_KOREAN_SENT = re.compile("보냈|냈|올렸|넘겼|(?:제출|전송|전달|공유|발송)했")
_KOREAN_PAST = re.compile("(?:[응네넵]|방금|이미|아까|다(?!녀))*([가-힣]+)(?:어요?|습니다|음|다)")
_PAST_FINAL = normalize("NFD", "었")[-1]
_UNCONTRACTED = {
    normalize("NFD", past)[1]: normalize("NFD", plain)[1] for past, plain in ("여이", "와오", "워우", "어으")
}
_ENGLISH_PAST = re.compile("[a-z]{2,}[a-df-z]ed")
_NOUN_PHRASE = re.compile(r"(?:the|my|our|a|an)\b", re.IGNORECASE)
_TOOK_CARE = re.compile(r"took care", re.IGNORECASE)

# As stems.
_ANY_DEED = _listed("finish complet handl sort wrap accomplish final finalis manag")
_HANDING_OVER = _listed("""
    send submit email mail ship deliv share upload post hand file get give push turn publish forward
    보내 제출 전송 전달 공유 발송 올리
""")
_MAKING = _listed("finish complet write draft prepar make readi 작성 완성 마무리")
_CONTACT = _listed("call meet phone ring visit talk speak 전화")


def tokens(text: str) -> list[str]:
    return _WORD.findall(text.casefold().replace("’", "'"))


def key_words(text: str) -> tuple[str, ...]:
    """In the order spoken, without their endings. Empty for a pronoun."""
    stems = (_stem(token) for token in tokens(text) if token not in _EMPTY)
    return tuple(dict.fromkeys(word for word in stems if word not in _EMPTY))


def is_within(words: Iterable[str], title: str) -> bool:
    """Whether the title has all these key words. Korean is spaced freely, so there a part of a word will do."""
    known = key_words(title)
    joined = "".join(known)
    return all(word in known or (word >= "가" and len(word) > 1 and word in joined) for word in words)


def deeds(text: str) -> frozenset[str]:
    """The particular things that the text says were done: "paid" is one, and "finished" is not."""
    said = tokens(_TOOK_CARE.sub("", text))
    past = {_stem(word) for word in said if word in _IRREGULAR_PAST or _ENGLISH_PAST.fullmatch(word)}
    return frozenset(past - _ANY_DEED | {"send" for word in said if _KOREAN_SENT.match(word)})


def is_in_the_past(text: str) -> bool:
    return bool(_korean_deeds(text) or deeds(text))


def reports(text: str, title: str) -> bool:
    """Whether the text is just the title's own verb in the past: "watered them", "약 먹었어"."""
    if stems := _korean_deeds(text):
        return normalize("NFD", "".join(tokens(title)).removesuffix("기")).endswith(stems)
    return bool(deeds(text) & set(key_words(title)[:1])) and is_within(key_words(text), title)


def _korean_deeds(text: str) -> tuple[str, ...]:
    """The words without their past ending, letter by letter. 마셨어 may come from 마셔 or from 마시."""
    said = _KOREAN_PAST.fullmatch("".join(tokens(text)))
    if said is None or not (letters := normalize("NFD", said[1])).endswith(_PAST_FINAL):
        return ()
    if said[1][-1] in "었았했":
        return (normalize("NFD", said[1][:-1]),) if len(said[1]) > 1 else ()
    return letters[:-1], letters[:-2] + _UNCONTRACTED.get(letters[-2], letters[-2])


def fits_deeds(text: str, goal: Goal, *, strictly: bool = False) -> bool:
    """Whether doing what the text says could finish this goal. `strictly`, only if the goal says so itself."""
    done, title = deeds(text), set(key_words(goal.description))
    if not done or done & title or (done & _HANDING_OVER and title & _HANDING_OVER):
        return True
    is_a_deliverable = bool(title & _MAKING) or (goal.is_deadline and not title & _CONTACT)
    return not strictly and bool(_NOUN_PHRASE.match(goal.description) or (done & _HANDING_OVER and is_a_deliverable))


@lru_cache(maxsize=10_000)
def _stem(word: str) -> str:
    # A stemmer is not safe to share between threads, and is cheap to make.
    return str(Stemmer.Stemmer("english", 0).stemWord(_IRREGULAR_PAST.get(word, _KOREAN_ENDING.sub("", word))))
