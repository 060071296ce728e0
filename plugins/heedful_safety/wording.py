"""One spelling for the many ways in which people type the same thing, and patterns over that spelling."""

import re
from collections.abc import Callable, Iterator
from string import ascii_lowercase

from heedful import tokenize

REALLY = r"(?:(?:just|so|very|still|kinda|pretty|even|ever|been|fucking|[a-z]+ly) ){0,3}"
"""A pattern for the words that people slip into the middle of a phrase."""

# A slip of one letter in these makes no other common word.
_OFTEN_MISTYPED = ("suicide", "suicidal", "myself", "anymore", "everything", "everyone", "forever", "disappear")
_WORDS = {
    "wanna": "want to",
    "wana": "want to",
    "wnat": "want",
    "gonna": "going to",
    "finna": "going to",
    "imma": "im going to",
    "ima": "im going to",
    "abt": "about",
    "bout": "about",
    "rly": "really",
    "jus": "just",
    "dnt": "dont",
    "cannot": "cant",
    "thinkin": "thinking",
    "killin": "killing",
    "livin": "living",
    "feelin": "feeling",
    "selfharm": "self harm",
    "kil": "kill",
    "k1ll": "kill",
    "d1e": "die",
    "sewercide": "suicide",
    "sewercidal": "suicidal",
}
_PHRASES = {
    "want 2": "want to",
    "want too": "want to",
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
    "can not": "cant",
    "my self": "myself",
    "self - harm": "self harm",
    "self - harming": "self harming",
    "self - harmed": "self harmed",
    "self - inflicted": "self inflicted",
    "k ! ll": "kill",
    "k * ll": "kill",
    "sewer slide": "sewerslide",
}


def _slips(word: str) -> Iterator[str]:
    """The word with one letter after the first dropped, replaced, added or swapped with the next."""
    for position in range(1, len(word)):
        start, letter, rest = word[:position], word[position], word[position + 1 :]
        yield from (start + rest, start + rest[:1] + letter + rest[1:])
        for other in f"{ascii_lowercase}1":
            yield from (start + other + rest, start + other + letter + rest)


_SPELLINGS = {slip: word for word in _OFTEN_MISTYPED for slip in _slips(word)} | _WORDS
_SYLLABLE = re.compile("[가-힣]")
_LETTER = re.compile("[A-Za-z]")
_VARIANT = re.compile(rf"(?<![^ ])(?:{'|'.join(map(re.escape, _PHRASES))})(?![^ ])")
_Disguise = tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]
_DISGUISES: tuple[_Disguise, ...] = (
    # Markdown emphasis and invisible characters, either of which can sit in the middle of a phrase.
    (re.compile(r"(?<!k)\*|[_~|`\u00ad\u200b-\u200d\ufeff]"), ""),
    (re.compile(r"([A-Za-z])\1{2,}"), r"\1"),
    # Letters set apart, as in "d i e".
    (re.compile(r"(?<![^ ])[A-Za-z](?:[ .][A-Za-z]\b){2,}"), lambda letters: letters[0][::2]),
)
_KOREAN_DISGUISES: tuple[_Disguise, ...] = (
    (re.compile(r"(?<![^ ])[가-힣](?: [가-힣]\b){3,}"), lambda syllables: syllables[0][::2]),
    # Spellings by sound, and in dialect.
    (re.compile(r"(?:[죽쥭][고구꼬]|주[꼬꾸]) ?(?=[싶십시잡파프])"), "죽고 "),
    (re.compile(r"(?<=[죽살하지내]고) ?(?:시[퍼포프]|십[어다]|잡[어다]|파\b)"), " 싶어"),
    (re.compile(r"(?<=기) ?시[러르]"), " 싫어"),
    # Spellings that get past word filters. On its own ㅈㅅ means "sorry".
    (re.compile("ㅈㅏㅅㅏㄹ"), "자살"),
    (re.compile(r"자(?<![가-힣]자)[\d./@ㅡ](?=[살해])"), "자"),
    (re.compile(r"ㅈ[ㅅ살](?= ?(?:하고 ?싶|할|충동|생각|시도|마렵))"), "자살"),
    (re.compile(r"ㅈ[ㅎ해](?= ?(?:[하했함해]|충동))"), "자해"),
)


def normalise(text: str) -> str:
    """Lower-case words and marks with one space between them, no apostrophes and one spelling for common variants."""
    for disguise, plain in _DISGUISES if text.isascii() else _DISGUISES + _KOREAN_DISGUISES:
        text = disguise.sub(plain, text)
    words = " ".join([_SPELLINGS.get(word, word) for word in tokenize(text)])
    return _VARIANT.sub(lambda variant: _PHRASES[variant[0]], words)


def any_of(english: list[str], korean: list[str]) -> re.Pattern[str]:
    """A pattern for normalised text. English matches whole words, and in Korean every space is optional."""
    spaced = re.sub(r" (?![^\[]*\])", " ?", "|".join(korean))
    return re.compile(rf"(?<![^ ])(?=[a-z])(?:{'|'.join(english)})\b|(?=[가-힣])(?:{spaced})")


def is_korean(text: str) -> bool:
    """Whether the text is mostly Korean, counting a syllable as three letters."""
    return 3 * len(_SYLLABLE.findall(text)) > len(_LETTER.findall(text))
