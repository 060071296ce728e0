"""Reduces text to the terms that keyword search compares."""

import re
import unicodedata
from functools import lru_cache
from itertools import chain, pairwise

from Stemmer import Stemmer

INDEXED_CHARACTERS = 40_000
_LONGEST_WORD = 40
_SHORT_STEM = 5
_CACHED_WORDS = 16_384

# Korean glues particles to its words, and Chinese and Japanese use no spaces, so they are matched by character pairs.
_UNSPACED = "가-힣ぁ-ヿ一-鿿"
_WORD = re.compile(rf"[{_UNSPACED}]{{1,{_LONGEST_WORD}}}|[^\W_{_UNSPACED}]{{1,{_LONGEST_WORD}}}")
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_CONTRACTION = re.compile(r"['’](?:s|m|d|ll|re|ve|(t))\b")
_LATIN_ACCENT = re.compile("[\u0300-\u036f]")
_KOREAN_PARTICLE = re.compile("(?<=.)(?:에서|에게|한테|으로|까지|부터|이랑|[은는이가을를에의도와과랑로])$")

_STOP_WORDS = """
    a an the and or but if of at by for with about to from in on into over as so than too very just not no
    is are was were be been being am do does did doing done have has had having will would can could should may might
    i me my we our us you your he him his she her it its they them their this that these those there here
    dont doesnt didnt isnt arent wasnt werent hasnt havent hadnt cant wont couldnt wouldnt shouldnt
    im ive u ur whats any some all both each many much kind kinds type types
    what which who whom whose when where why how
    say says said tell told mention mentions mentioned anyone anybody anything someone something please
    happened happening talk talked discuss discussed
    나 내 저 제 너 우리 그 이 것 거 좀 뭐 뭐야 뭐지 뭐였지 뭐라고 무슨 무엇 어떤 언제 언제야 언제지 언제였지
    어디 어디야 어디지 어디였지 누 누구 누구야 왜 어떻게 어디서 어딨어 어딨지
    뭐예요 뭔가요 뭐더라 뭐였더라 언제예요 언제인가요 언제더라 어디예요 어디인가요 어디더라 누구지 누구예요 누구였지
    해 해요 하지 하나요 했지 했어 했나요 했더라 있어 있지 있었어 있었지 말했어 말했지
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())

# What a stemmer cannot undo. Forms with another common meaning, such as "left" and "saw", are omitted.
_IRREGULAR_FORMS = """
    become:became begin:began,begun break:broke,broken bring:brought build:built buy:bought catch:caught
    child:children,kid,kids choose:chose,chosen come:came draw:drew,drawn drink:drank drive:drove,driven eat:ate,eaten
    fall:fell feel:felt find:found fly:flew,flown forget:forgot,forgotten get:got,gotten give:gave,given
    go:went,gone,goes grow:grew,grown hear:heard hold:held keep:kept know:knew,known learn:learnt lose:lost make:made
    meet:met pay:paid ride:rode,ridden run:ran see:seen sell:sold send:sent sing:sang,sung sleep:slept
    speak:spoke,spoken spend:spent steal:stole,stolen swim:swam take:took,taken teach:taught think:thought
    throw:threw,thrown wear:wore,worn win:won write:wrote,written
    mother:mom,mum,moms father:dad,dads favorite:favourite,fav,fave photo:pic,pics,picture,pictures birthday:bday
"""
_BASE_FORM = {
    form: base
    for base, _, forms in (entry.partition(":") for entry in _IRREGULAR_FORMS.split())
    for form in forms.split(",")
}


def fold(text: str) -> str:
    """`text` without case, accents or full-width forms."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", _LATIN_ACCENT.sub("", unicodedata.normalize("NFKD", text))).casefold()


def _words_of(text: str) -> list[str]:
    return _WORD.findall(_CONTRACTION.sub(r"\1", fold(text[:INDEXED_CHARACTERS])))


def terms_of(text: str) -> list[str]:
    """The distinct terms of `text`, in order: English stems, and character pairs for Korean."""
    return list(dict.fromkeys(chain.from_iterable(map(_terms_of_word, _words_of(text)))))


@lru_cache(_CACHED_WORDS)
def _terms_of_word(word: str) -> tuple[str, ...]:
    if word in STOP_WORDS:
        return ()
    return tuple(_character_terms(word)) if _IS_UNSPACED.match(word) else (_stem(word),)


def _stem(word: str) -> str:
    stemmer = Stemmer("english", 0)  # threads cannot share one; 0 turns its own cache off
    stem: str = stemmer.stemWord(_BASE_FORM.get(word, word))
    # Snowball leaves "allergy" as "allergi", apart from the "allerg" of "allergic".
    return stem.removesuffix("i") if len(stem) > _SHORT_STEM else stem


def _character_terms(word: str) -> list[str]:
    bare = _KOREAN_PARTICLE.sub("", word)
    if bare in STOP_WORDS:
        return []
    # In a word of two syllables the second may be a particle (집에) or not (회의), so both readings are kept.
    if len(word) <= 2:
        return [word, bare]
    return _character_terms(bare) if len(bare) <= 2 else [first + second for first, second in pairwise(bare)]
