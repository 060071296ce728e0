"""Spots talk of how somebody feels or is faring, which a channel must not turn into facts or insights."""

import re

_WELLBEING = re.compile(
    r"""\b(?:feel\w*|felt|moods?|morale|emotion\w*|well-?being|mental\w*|stress\w*|anxi\w+|worr\w+|nervous|panic\w*
        |depress\w+|sad(?:ness)?|(?:un)?happ(?:y|ier|iness)|angry|anger|upset|frustrat\w+|annoyed|irritab\w+|afraid
        |scared|fear\w*|lonel\w+|overwhelm\w*|overworked|exhaust(?:ed|ion)|tired|drained|burn(?:ed|t|ing)?[ -]?out
        |struggl\w+|cop(?:e|ing)|cry(?:ing)?|cried|grie(?:f|ving)|miserable|hopeless|demoral\w+|discouraged|insecure
        |therap(?:y|ists?)|counsell?\w+|psych\w+|suicid\w+|self-?harm|trauma\w*|insomnia|sleepless|medicat\w+|meds
        |sick|ill(?:ness)?|unwell|diagnos(?:ed|is)|disorder|adhd|addict\w*|rehab|pregnan\w+|myself|my\ life)\b
        |기분|감정|우울|불안|스트레스|걱정|힘들|힘든|힘드|지[쳐쳤친]|피곤|슬[프퍼픈픔]|외[로롭]|화[가나났]|짜증|행복|불행|번아웃
        |공황|무기력|괴[로롭]|상담|정신과|자살|자해|죽고|불면|아[파프픈팠]|병가|임신""",
    re.VERBOSE | re.IGNORECASE,
)


def touches_wellbeing(text: str) -> bool:
    return bool(_WELLBEING.search(text))
