"""The few words that people type instead of pressing a button. Each counts only as a whole message."""

import re
from typing import Literal

Meaning = Literal["yes", "no", "not yet", "undo", "snooze", "dismiss", "stop", "move"]

MAX_LENGTH = 60

_OPENING = (
    r"(?:(?:ok(?:ay)?|oh|ah|oops|whoops|wait|sorry|ugh|hm+|no+|nope|my bad|wrong one|pls|please|(?:can|could) (?:you|u)"
    r"|아|앗|헉|음|아니요?|아뇨|ㅇㅋ|잘못 ?눌렀어요?|실수)\b\W*){0,3}"
)
_CLOSING = r"(?:\W+(?:please|pls|plz|thanks|thx|sorry|sry|lol))?[\W_ㅠㅜㅋㅎ]*"
_IT = "(?: (?:it|that|this)(?: one)?)?"
_FOR_ME = "(?: ?(?:좀 ?)?해)? ?(?:줘요?|주세요|줄래)?"
_SAID: dict[Meaning, str] = {
    "yes": "y|ye[spa]h?|yup|(?:yes,? )?it did|[네넵넹예응]+|ㅇㅇ+|맞아요?",
    "not yet": "not (?:yet|quite|done(?: yet)?)|(?:almost|nearly)(?: done| there)?|still (?:working )?on it"
    "|아직(?:이[야요에]요?|요|입니다| ?[안못] ?(?:했|끝났|끝냈)[가-힣]*)?|[안못] ?했(?:어요?|습니다|음)",
    "no": "n|no+|nope|nah|아니[요오야]?|아뇨|ㄴㄴ+",
    "undo": f"undo{_IT}|(?:put|change|move) (?:it|that) back|(?:되돌려|되돌리기|되살려|실행 ?취소|복구){_FOR_ME}",
    "snooze": f"sno+ze{_IT}(?: again)?|(?:remind me |ask me )?(?:again )?(?:later|in a bit)|remind me again|not now"
    f"|(?:스누즈|다시 ?알림|(?:좀 )?(?:나중에|이따가?)(?: 다시)?(?: ?알려)?|다시 ?알려){_FOR_ME}",
    "dismiss": "(?:(?:that|it)(?:'?s| is| was) )?not a deadline"
    "|(?:그거 )?(?:기한|마감) ?아(?:님|니야|니에요|닌데요?|냐)",
    "stop": f"stop(?: repeating)?{_IT}|반복 ?(?:끄기|꺼|그만){_FOR_ME}|(?:이제 )?그만{_FOR_ME}",
    "move": f"(?:move|change|reschedule){_IT}|(?:옮기기|옮겨|변경){_FOR_ME}",
}
_MEANINGS = {meaning: re.compile(f"{_OPENING}(?:{said}){_CLOSING}", re.IGNORECASE) for meaning, said in _SAID.items()}
_GO_AHEAD = re.compile(rf"(?:ok(?:ay)?|sure|do it|go ahead|please do|ㅇㅋ|그래|좋아요?){_CLOSING}", re.IGNORECASE)
_POLITE = re.compile(r"(?:can|could) (?:you|u) ", re.IGNORECASE)
_SNOOZE = re.compile(r"\bsno+ze|스누즈", re.IGNORECASE)
_AROUND_A_DELAY = re.compile(
    r"\b(?:sno+ze|remind me|gimme|give me|another|more)\b|스누즈|(?<=[분간])만|(?<![가-힣])더(?![가-힣])|알려|알림",
    re.IGNORECASE,
)
_ORDINALS = (
    "first|1st|첫",
    "second|2nd|두 ?번째|둘째",
    "third|3rd|세 ?번째|셋째",
    "fourth|4th|네 ?번째",
    "fifth|5th|다섯",
)
_ALL = re.compile(rf"(?:(?:both|all)(?: of them)?|(?:둘|셋|전부) ?다|모두|전부)요?{_CLOSING}", re.IGNORECASE)


def may_be_shorthand(text: str) -> bool:
    """A question is not, unless it is "can you ...?"."""
    return len(text) <= MAX_LENGTH and ("?" not in text or bool(_POLITE.match(text)))


def meaning_of(text: str) -> Meaning | None:
    words = text.strip().replace("’", "'")
    if not may_be_shorthand(words):
        return None
    return next((meaning for meaning, said in _MEANINGS.items() if said.fullmatch(words)), None)


def goes_ahead(text: str) -> bool:
    """An "ok" answers "Shall I?", though not "Did it get done?"."""
    return meaning_of(text) == "yes" or bool(_GO_AHEAD.fullmatch(text.strip()))


def says_snooze(text: str) -> bool:
    return bool(_SNOOZE.search(text))


def delay_in(text: str) -> str:
    """What may be a time in "snooze 1h", "10 more minutes" or "30분만 더".

    A number among such words is minutes. Alone, it may as well be the number of a button.
    """
    words = " ".join(_AROUND_A_DELAY.sub(" ", text).split())
    if words.isdecimal():
        return f"{words} minutes" if words != text.strip() else ""
    return words


def positions_in(text: str, count: int) -> list[int]:
    """Which of `count` choices "the second one" or "both" picks."""
    if _ALL.fullmatch(text.strip()):
        return list(range(count))
    said = (
        re.fullmatch(rf"(?:the )?(?:{ordinal})(?: one)?[\W가-힣]*", text.casefold()) for ordinal in _ORDINALS[:count]
    )
    return [position for position, matches in enumerate(said) if matches]
