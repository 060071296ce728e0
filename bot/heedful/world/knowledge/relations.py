"""The kinds of fact: how each behaves over time, how it is worded, and how people ask for it."""

from dataclasses import dataclass
from datetime import timedelta

from .names import Kind


@dataclass(frozen=True, slots=True)
class Relation:
    name: str
    verb: str
    korean: str
    asked_by: str
    """A pattern for the words of a question that ask for it, in lower case and without punctuation."""
    value_kind: Kind | None = Kind.TOPIC
    """None where the value, such as a date or a job title, is not an entity."""
    subject_kind: Kind = Kind.PERSON
    one_value: bool = False
    """A new value supersedes the subject's last one."""
    one_subject: bool = False
    """A new subject supersedes the value's last one."""
    opposite: str = ""
    lifetime: timedelta | None = None
    """How long it lasts when nobody says. Without one, it lasts until it is superseded."""


LIVES_IN = Relation(
    "lives_in",
    "live in",
    "사는 곳",
    r"(?:live[sd]?|living|based|move[sd]?)(?: in| to)?|city|town|(?:살|사[는니나세시냐더지]|이사)\S*",
    Kind.PLACE,
    one_value=True,
)
COMES_FROM = Relation(
    "comes_from",
    "be from",
    "고향",
    r"(?:comes? )?from|hometown|gr[eo]w up|(?:고향|출신)\S*",
    Kind.PLACE,
    one_value=True,
)
STAYS_IN = Relation(
    "stays_in",
    "be in",
    "지금 있는 곳",
    r"where (?:is|am|are)|^where$|staying|어디 ?(?:에 )?있\S*",
    Kind.PLACE,
    one_value=True,
    lifetime=timedelta(days=3),
)
AWAY = Relation(
    "away",
    "be",
    "부재",
    r"away|ooo|out of (?:the )?office|on (?:vacation|holiday|leave|pto)|where (?:is|am|are)|(?:휴가|출장)\S*|중\S*",
    None,
    one_value=True,
    lifetime=timedelta(days=7),
)
WORKS_AT = Relation(
    "works_at",
    "work at",
    "직장",
    r"work(?:s|ed|ing)?(?: at| for)?|employer|company|(?:일[하해했]|다[니녀녔]|직장|회사|근무)\S*",
    Kind.ORGANISATION,
    one_value=True,
)
ROLE = Relation("role", "work as", "직업", r"job(?: title)?|role|for a living|work as|직업\S*", None, one_value=True)
STUDIES_AT = Relation(
    "studies_at",
    "study at",
    "학교",
    r"stud(?:y|ies|ying)(?: at)?|(?:학교|다[니녀녔])\S*",
    Kind.ORGANISATION,
    one_value=True,
)
MEMBER_OF = Relation("member_of", "be on", "소속", r"team(?: on)?|on|소속\S*|팀\S*", Kind.ORGANISATION)
REPORTS_TO = Relation(
    "reports_to", "report to", "상사", r"reports? to|manager|boss|(?:상사|매니저|팀장)\S*", Kind.PERSON, one_value=True
)
WORKS_ON = Relation("works_on", "work on", "하는 일", r"work(?:s|ed|ing)? on|projects?|(?:작업|진행)\S*", Kind.PROJECT)
LEADS = Relation(
    "leads",
    "lead",
    "담당",
    r"leads?|leading|led|owns?|owner(?: of)?|runs?|in charge of|responsible for|(?:담당|맡)\S*",
    Kind.PROJECT,
    one_subject=True,
)
DEPENDS_ON = Relation(
    "depends_on", "depend on", "의존", r"depends? on|block(?:s|ing|ed by)|의존\S*", Kind.PROJECT, Kind.PROJECT
)
USES = Relation("uses", "use", "사용", r"uses?|using|(?:사용|쓰|써)\S*", subject_kind=Kind.TOPIC)
LIKES = Relation("likes", "like", "좋아하는 것", r"(?:like|love|enjoy)s?|좋아[하해했]\S*", opposite="dislikes")
DISLIKES = Relation("dislikes", "dislike", "싫어하는 것", r"(?:dislike|hate)s?|싫어[하해했]\S*", opposite="likes")
ALLERGIC_TO = Relation("allergic_to", "be allergic to", "알레르기", r"allergic(?: to)?|allerg(?:y|ies)|알[레러]\S*")
SPEAKS = Relation("speaks", "speak", "언어", r"speaks?|languages?|언어\S*")
ALIAS = Relation("alias", "go by", "다른 이름", r"nickname|go(?:es)? by|별명\S*", None, Kind.TOPIC)
HAS = Relation("has", "", "", "", None)
"""The fact's detail says what: a birthday, a sister, a favourite film."""
RELATED = Relation("related", "", "", "", subject_kind=Kind.TOPIC)
"""Any other link that the model finds. The fact's detail is its verb."""

RELATIONS = {relation.name: relation for relation in list(globals().values()) if isinstance(relation, Relation)}

# What people have, in English and in Korean, so that either language can supersede or ask for the other.
SINGLE_COMPANIONS = {
    "wife": "아내",
    "husband": "남편",
    "partner": "배우자",
    "girlfriend": "여자친구",
    "boyfriend": "남자친구",
    "mother": "엄마",
    "father": "아빠",
}
COMPANIONS = SINGLE_COMPANIONS | {
    "sister": "여동생",
    "brother": "남동생",
    "sibling": "동생",
    "son": "아들",
    "daughter": "딸",
    "friend": "친구",
    "colleague": "동료",
    "cousin": "사촌",
    "roommate": "룸메이트",
    "dog": "강아지",
    "cat": "고양이",
}
PETS = frozenset({"dog", "cat"})
ATTRIBUTES = {"birthday": "생일", "anniversary": "기념일", "hobby": "취미", "major": "전공", "pronouns": "대명사"}
KOREAN_DETAILS = COMPANIONS | ATTRIBUTES
SYNONYMS = {korean: english for english, korean in KOREAN_DETAILS.items()} | {
    "mom": "mother",
    "mum": "mother",
    "dad": "father",
    "puppy": "dog",
    "kitten": "cat",
    "coworker": "colleague",
    "bday": "birthday",
    "favorite": "favourite",
    "fav": "favourite",
    "color": "colour",
    "movie": "film",
}


def plain_detail(detail: str) -> str:
    return " ".join(SYNONYMS.get(word, word) for word in detail.casefold().split())


def unnamed(owner: str, companion: str) -> str:
    """What to call "my sister" when she has no name."""
    return f"{owner}'s {plain_detail(companion)}"


def takes_one_value(relation: Relation, detail: str) -> bool:
    if relation is HAS:
        return detail in SINGLE_COMPANIONS or detail not in {*COMPANIONS, "hobby"}
    return relation.one_value


def kind_of_value(relation: Relation, detail: str) -> Kind | None:
    if relation is HAS and detail in COMPANIONS:
        return Kind.TOPIC if detail in PETS else Kind.PERSON
    return relation.value_kind
