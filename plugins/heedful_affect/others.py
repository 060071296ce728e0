"""Tells a report of somebody else's feeling from the speaker's own."""

import re
from dataclasses import replace

from .mood import Reading

SECOND_HAND_VALENCE = -0.4
"""The lowest that such a report reads: unpleasant, but short of where the agent offers support."""

_SPEAKER = re.compile(r"\b(?:i|im|ive|me|myself|we|us|나|나[는도를만]|난|날|내가|저|저[는도를]|제가|[나저]한테)\b")
_QUOTATION = re.compile(r"""\b(?:wrote|writes|said|says)[:,]? ["“][^"”]*["”]?""")
_FELT_BY_ANOTHER = re.compile(
    r"""
      (?: \b(?:is|are|was|were|been|seem(?:s|ed)?|look(?:s|ed)|sound(?:s|ed)|feels|gets) | \w['’](?:s|re) )
      \ (?:(?:so|very|super|pretty|quite|too|still|also|just|a\ bit|kinda|feeling|getting|\w+ly)\ ){0,3}
      (?: stressed|anxious|worried|nervous|scared|afraid|terrified|panicking|overwhelmed|angry|furious|mad|upset
        | annoyed|frustrated|depressed|sad|miserable|devastated|lonely|exhausted|burn(?:ed|t)\ out|crying|freaking )\b
    | \b(?:he|she|they)\ (?:cried|panicked|can['’]?t\ sleep|ha[ds]\ (?:a\ )?panic)
    | (?:힘들어|괴로워|무서워|두려워|외로워|슬퍼|(?:불안|우울|속상|답답|초조)해)
      \ ?(?:해|했|하[고는더네셔세신]|한다|합니)
    | (?:힘들|괴롭|무섭|외롭|화났|(?:불안|우울|속상)하)대 | (?:스트레스\ ?받|무섭|힘들)(?:는대|다더라)
    """,
    re.VERBOSE,
)


def as_the_speakers(sentence: str, reading: Reading) -> Reading:
    """The reading, toned down if the sentence says how another feels and leaves the speaker out of it."""
    if reading.valence >= SECOND_HAND_VALENCE:
        return reading
    unquoted, quotations = _QUOTATION.subn(" ", sentence.lower())
    if _SPEAKER.search(unquoted) or not (quotations or _FELT_BY_ANOTHER.search(unquoted)):
        return reading
    intents = tuple(intent for intent in reading.intents if intent != "emotional")
    return replace(reading, valence=SECOND_HAND_VALENCE, intents=intents)
