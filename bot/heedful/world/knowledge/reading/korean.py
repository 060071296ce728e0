"""Reads plain Korean statements, and the nouns that a sentence marks with a particle."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from .. import relations as r
from ..names import Kind, Name
from ..relations import ATTRIBUTES, COMPANIONS, Relation, plain_detail, unnamed
from ..statements import SPEAKER, Stance, Statement

MOST_IN_A_SENTENCE = 3

_NOUN = r"[가-힣A-Za-z0-9]{1,20}?"
_VALUE = rf"(?<!\S)(?P<value>{_NOUN}(?: 프로젝트| ?팀)?)"
_IS = r"(?:이야|야|이에요|예요|에요|입니다|이다|임|이고|이거든요?)(?!\w)"
_NOW = r"(?:고 있(?:어요?|습니다|다|음|고|는데)|는 중\S*)(?!\w)"
_DID = r"(?:어요?|습니다|다|음|고|는데|거든요?)(?!\w)"
_DOES = rf"(?:해요?|합니다|한다|함|하{_NOW}|하고(?! 싶))(?!\w)"
_LIVES = rf"(?:살아요?|삽니다|산다|살{_NOW}|살고(?! 싶)|사는 중\S*|거주 ?(?:중\S*|{_DOES}))(?!\w)"
_ATTENDS = rf"(?:다녀요?|다닙니다|다닌다|다니{_NOW})(?!\w)"


@dataclass(frozen=True, slots=True)
class Form:
    pattern: str
    relation: Relation
    stance: Stance = Stance.HOLDS


_FORMS = (
    Form(rf"{_VALUE}(?:에서?)? (?:안 {_LIVES}|살지 않\S+)", r.LIVES_IN, Stance.DENIED),
    Form(rf"{_VALUE}(?:에서?)? {_LIVES}", r.LIVES_IN),
    Form(rf"{_VALUE}에서? 살았었?{_DID}", r.LIVES_IN, Stance.ENDED),
    Form(rf"(?:(?P<origin>{_NOUN})에서 )?{_VALUE}으?로 이사를? ?[했왔갔]{_DID}", r.LIVES_IN),
    Form(rf"고향은 {_VALUE}{_IS}", r.COMES_FROM),
    Form(rf"{_VALUE} 출신{_IS}", r.COMES_FROM),
    Form(rf"(?<!\S)(?P<value>{_NOUN}(?:대학교|대학원|대))(?:에|를|을)? {_ATTENDS}", r.STUDIES_AT),
    Form(rf"{_VALUE}에서 (?:일|근무){_DOES}", r.WORKS_AT),
    Form(rf"{_VALUE}에? {_ATTENDS}", r.WORKS_AT),
    Form(rf"{_VALUE}(?:에|으?로) (?:입사|이직|취직)했{_DID}", r.WORKS_AT),
    Form(rf"{_VALUE}(?:에서|[을를])? (?:퇴사했|그만뒀|그만두었){_DID}", r.WORKS_AT, Stance.ENDED),
    Form(rf"직업은 {_VALUE}{_IS}", r.ROLE),
    Form(
        rf"(?<!\S)(?P<value>\w{{,10}}(?:개발자|디자이너|엔지니어|기획자|연구원|간호사|교사|변호사|마케터)){_IS}", r.ROLE
    ),
    Form(rf"{_VALUE} 소속{_IS}", r.MEMBER_OF),
    Form(rf"(?:상사|매니저|팀장)님?[은는] {_VALUE}{_IS}", r.REPORTS_TO),
    Form(rf"{_VALUE}[을를]? (?:담당{_DOES}|담당자?{_IS}|맡{_NOW}|맡았{_DID})", r.LEADS),
    Form(rf"{_VALUE}[을를]? (?:작업|진행|개발) ?(?:하{_NOW}|중{_IS})", r.WORKS_ON),
    Form(rf"{_VALUE}[을를도만]? (?:(?:정말|진짜|너무|별로) )?(?:싫어{_DOES}|안 좋아{_DOES})", r.DISLIKES),
    Form(rf"{_VALUE}[을를도만]? (?:(?:정말|진짜|너무|제일|많이) )?좋아{_DOES}", r.LIKES),
    Form(rf"{_VALUE}에? 알(?:레르기|러지)가? 있{_DID}", r.ALLERGIC_TO),
    Form(rf"(?<!\S)(?P<value>휴가|출장)(?: ?중)?{_IS}", r.AWAY),
    Form(rf"(?:이름|별명)은 {_VALUE}{_IS}", r.ALIAS),
    Form(rf"{_VALUE}이?라고 불러 ?(?:줘|주세요)", r.ALIAS),
)
_POSSESSIONS = (
    Form(rf"(?P<detail>{'|'.join(ATTRIBUTES.values())})[은는] (?P<value>\w[\w ]{{,20}}?){_IS}", r.HAS),
    Form(rf"(?P<detail>{'|'.join(COMPANIONS.values())})의? 이름은 {_VALUE}{_IS}", r.HAS),
)
_PATTERNS = [(re.compile(form.pattern), form) for form in (*_POSSESSIONS, *_FORMS)]
_CUE = re.compile(
    "살|삽니|산다|사는|거주|이사|고향|출신|다[녀닙닌니]|일[해합한함하]|근무|입사|이직|취직|퇴사|그만|직업|소속|담당|맡|작업|진행|개발"
    "|[좋싫]어?아?[해합한함하]|알[레러]|휴가|출장|이름|별명|불러|상사|매니저|팀장|디자이너|엔지니어|기획자|연구원|간호사|교사|변호사|마케터|"
    + "|".join(ATTRIBUTES.values())
)
_NOT_ASSERTED = re.compile(r"[?？]|만약|[다라]면|어디|누[구가]|뭐|무슨|언제|꿈에|농담|[다라]고 (?:했|하|해)")
_FIRST_PERSON = re.compile("나|나는|난|나도|내|내가|저|저는|전|저도|제|제가|우리|우리는|저희|저희는")
_TIME = (
    r"오늘|내일|어제|모레|지금|이제|요즘|현재|최근|예전|이전|옛날|작년|올해|내년|이번|지난|다음|주말|아직|원래|전에|그때"
    r"|[월화수목금토일]요일|\d|[주달]\b|[주달][에은는까부]"
)
_ASIDE = re.compile(
    rf"(?:{_TIME})\S*|드디어|사실|참|아|근데|그리고|그냥|정말|진짜|너무|얼마|동안|계속|혼자|더|이상|새로|안녕\w*"
)
_SUBJECT = re.compile(rf"(?:(?:내|제|우리|저희) )?@?(?P<name>{_NOUN})(?:(?: ?[님씨])?[은는이가의]| ?[님씨])")
_NOT_A_VALUE = re.compile(
    rf"(?:{_TIME}).*|[나너저날널그이안못잘더왜또좀다]|[그이저][거것걸게]|[여거저]기|우리|정말|진짜|너무|많이|제일|별로|혼자|같이|함께|그냥|계속"
    r"|집|회사|학교|학원|병원|교회|헬스장|카페|근처|아파트|사람|생각|마음|때문|정도|무엇|하나|자기|당신|열심히|것|거|걸|곳|일|수|때"
    r"|.*(?:[하되있없같싶않했었았겠]|[으하]면|[하되]게|[아어해]서|.[고게히며는])|.*[을를걸듯찮]|.*사람들?|[남여]자들?|그녀|부모|선생"
)
_MARKED_NOUN = re.compile(
    r"@(?P<mentioned>\w+)|(?<!\w)(?:(?P<person>[가-힣]{2,4}) ?[님씨](?:[은는이가께도의을를]|한테|에게|\b)"
    r"|(?P<project>\w{2,20}) 프로젝트|(?P<latin>[A-Z][A-Za-z0-9]+)"
    r"|(?P<topic>[가-힣]{2,8}?)(?:[은는이가을를]|에서?|에 대해\S*| 관련\S*| 때문\S*)(?!\w))"
)
_VERB_STEM = re.compile(r".*[하되있없같싶않좋많가오보주사먹받찾맞지리기르나라다려는니시우]$")
_NOUNS_LIKE_VERBS = re.compile(
    r".*(?:회사|이사|행사|검사|조사|정보|홍보|휴가|평가|이미지|페이지|메시지|관리|정리|요리|분기|경기|보고|광고|출시)$"
)


def statements(sentence: str, speaker: str) -> Iterator[Statement]:
    if not _CUE.search(sentence) or _NOT_ASSERTED.search(sentence):
        return
    subject: str | None = SPEAKER  # Korean leaves the subject out when it is the speaker, or has just been named.
    rest = " ".join(sentence.split())
    for _ in range(MOST_IN_A_SENTENCE):
        if not (matches := [(found, form) for pattern, form in _PATTERNS if (found := pattern.search(rest))]):
            return
        found, form = min(matches, key=lambda match: match[0].end())
        before, rest = rest[: found.start()], rest[found.end() :]
        subject = _subject(_with_possessive(before) if form.relation is r.HAS else before, subject, speaker)
        if subject is None or (form.relation is not r.HAS and _NOT_A_VALUE.fullmatch(found["value"])):
            return
        parts = found.groupdict()
        if parts.get("origin"):
            yield Statement(subject, form.relation, parts["origin"], stance=Stance.ENDED)
        yield Statement(
            subject, form.relation, found["value"], plain_detail(parts.get("detail", "")), form.stance, before
        )


def names(sentence: str) -> Iterator[Name]:
    for found in _MARKED_NOUN.finditer(sentence):
        text = found[found.lastgroup or 0]
        if found["mentioned"] or (found["person"] and not _NOT_A_VALUE.fullmatch(text)):
            yield Name(text, Kind.PERSON)
        elif found["project"] and not _NOT_A_VALUE.fullmatch(text):
            yield Name(text, Kind.PROJECT)
        elif found["latin"] or (found["topic"] and _is_noun(text)):
            yield Name(text)


def _is_noun(stem: str) -> bool:
    """The particles 은, 는 and 을 are also the endings of verbs."""
    return bool(_NOUNS_LIKE_VERBS.match(stem)) or not (_NOT_A_VALUE.fullmatch(stem) or _VERB_STEM.match(stem))


def _with_possessive(before: str) -> str:
    """The 의 of "민수의 생일" is usually left out."""
    owner = before.strip()
    return owner if not owner or _FIRST_PERSON.fullmatch(owner) or _SUBJECT.fullmatch(owner) else f"{owner}의"


def _subject(before: str, so_far: str | None, speaker: str) -> str | None:
    """Whom the words before a statement make it about. None if there is more in them than can be understood."""
    words = [word for word in re.findall(r"[@\w]+", before) if not _ASIDE.fullmatch(word)]
    if not words:
        return so_far
    if len(words) == 1 and _FIRST_PERSON.fullmatch(words[0]):
        return SPEAKER
    named = _SUBJECT.fullmatch(" ".join(words))
    if not named or _NOT_A_VALUE.fullmatch(named["name"]):
        return None
    return unnamed(speaker, named["name"]) if plain_detail(named["name"]) in COMPANIONS else named["name"]
