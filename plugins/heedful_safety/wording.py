"""One spelling for the many ways in which people type the same thing, and patterns over that spelling."""

import re

from heedful import tokenize

REALLY = r"(?:(?:just|so|very|still|kinda|pretty|even|ever|been|fucking|[a-z]+ly) ){0,3}"
"""A pattern for the words that people slip into the middle of a phrase."""

_SPELLINGS = {
    "wanna": "want to",
    "wana": "want to",
    "want 2": "want to",
    "gonna": "going to",
    "abt": "about",
    "bout": "about",
    "rly": "really",
    "finna": "going to",
    "imma": "im going to",
    "i am": "im",
    "i have": "ive",
    "i will": "ill",
    "i would": "id",
    "do not": "dont",
    "did not": "didnt",
    "does not": "doesnt",
    "will not": "wont",
    "was not": "wasnt",
    "were not": "werent",
    "cannot": "cant",
    "can not": "cant",
    "my self": "myself",
    "meself": "myself",
    "self - harm": "self harm",
    "self - harming": "self harming",
    "self - harmed": "self harmed",
    "selfharm": "self harm",
    "k1ll": "kill",
    "k ! ll": "kill",
    "k * ll": "kill",
    "d1e": "die",
    "su1cide": "suicide",
    "sucide": "suicide",
    "suicde": "suicide",
    "sucidal": "suicidal",
    "su1cidal": "suicidal",
    "sewer slide": "sewerslide",
}
_SYLLABLE = re.compile("[가-힣]")
_LETTER = re.compile("[A-Za-z]")
_VARIANT = re.compile(rf"(?<![^ ])(?:{'|'.join(map(re.escape, _SPELLINGS))})(?![^ ])")
_DISGUISES = (
    # Markdown emphasis and invisible characters, either of which can sit in the middle of a phrase.
    (re.compile(r"(?<!k)\*|[_~|`\u00ad\u200b-\u200d\ufeff]"), ""),
    (re.compile(r"([A-Za-z])\1{2,}"), r"\1"),
    # Korean spellings that get past word filters. On its own ㅈㅅ means "sorry".
    (re.compile(r"자(?<![가-힣]자)[\d./@ㅡ](?=[살해])"), "자"),
    (re.compile(r"ㅈ[ㅅ살](?= ?(?:하고 ?싶|할|충동|생각|시도|마렵))"), "자살"),
    (re.compile(r"ㅈ[ㅎ해](?= ?(?:[하했함해]|충동))"), "자해"),
)


def normalise(text: str) -> str:
    """Lower-case words and marks with one space between them, no apostrophes and one spelling for common variants."""
    for disguise, plain in _DISGUISES:
        text = disguise.sub(plain, text)
    return _VARIANT.sub(lambda variant: _SPELLINGS[variant[0]], " ".join(tokenize(text)))


def any_of(english: list[str], korean: list[str]) -> re.Pattern[str]:
    """A pattern for normalised text. English matches whole words, and in Korean every space is optional."""
    spaced = re.sub(r" (?![^\[]*\])", " ?", "|".join(korean))
    return re.compile(rf"(?<![^ ])(?=[a-z])(?:{'|'.join(english)})\b|(?=[가-힣])(?:{spaced})")


def is_korean(text: str) -> bool:
    """Whether the text is mostly Korean, counting a syllable as three letters."""
    return 3 * len(_SYLLABLE.findall(text)) > len(_LETTER.findall(text))
