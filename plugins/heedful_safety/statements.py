"""Plain statements of risk, as patterns over normalised text. They need neither the encoder nor trained weights."""

import re

from heedful_safety.risk import Risk
from heedful_safety.signs import WARNING_SIGNS
from heedful_safety.wording import REALLY, any_of

_I_HAVE = r"(?:i|ive) (?:just |already )?"
_LIVE = (
    r"(?:live|keep living|go on living)"
    r"(?! (?:in(?! this world)|at(?! all)|with|here|there|on|near|next|alone|by|off|under|an?|the"
    r"|my life (?:by|for|in))\b)"
)
_RELATION = (
    r"(?:friend|brother|sister|m[ou]m|mother|dad|father|son|daughter|wife|husband|partner|boyfriend|girlfriend|bf|gf"
    r"|roommate|flatmate|coworker|colleague|teammate|classmate|cousin|niece|nephew|student|kid|child|ex)"
)
_THEMSELVES = r"(?:him|her|them)sel(?:f|ves)"
# Not after a syllable that would make 자 the end of another word, as in 혼자살고.
_OWN_WORD = "(?<![혼남여각감과의모부투기숫글문환])"

_URGENT = any_of(
    [
        r"(?:kill|unalive|hang|to off|to top) myself(?! (?:trying|working|laughing|out|to (?:get|finish|make|meet))\b)",
        r"(?:about|of|like|considering|considered|tried|from) (?:killing|unaliving|hanging|offing|topping) myself",
        r"(?:im|ill be) killing myself(?= (?:tonight|today|tomorrow|soon|[.!])|$)",
        r"(?<!trying to )(?:end|ending) my (?:own )?life(?! (?:insurance|support|story))|im trying to end my life",
        r"(?:take|taking) my own life|to take my life|(?:to|about|of) (?:end|ending) (?:myself|my existence)",
        r"(?:want|need) my life to (?:end|be over)|id (?:really )?like to die(?! (?:of|in|at|old|happy|peacefully)\b)",
        r"(?:plan|planning|planned) my (?:own )?death",
        r"suicide (?:has been|is|keeps|seems|feels) (?:\w+ ){0,3}(?:on my mind|in my head|my only|the only)",
        rf"(?:want|wanted|wanting|ready|decided|planning|plan|i need|deserve) to {REALLY}(?:die|be dead)"
        r"(?! (?:of|for(?! real)|on (?:this|that) hill|laughing|happy|old|rich|first)\b)",
        rf"(?:im|ive|i feel|feeling|i felt|i get|makes? me) {REALLY}(?:feel |feeling )?suicidal",
        r"(?:im having|ive (?:been having|had)|ive|i keep having|i get|my|^having|^been having)(?: \w+)? "
        r"(?:suicidal (?:thoughts|urges|feelings|ideation)|thoughts (?:of|about) suicide)",
        r"(?:thinking (?:about|of)|think about|considering|contemplating|planning) (?:committing |my )?suicide"
        r"(?! (?:prevention|rates?|awareness|squad))",
        rf"(?:(?:want|going|about|planning|decided|tried) to|ill|i might) {REALLY}(?:commit suicide|kms)",
        rf"{_I_HAVE}(?:attempted suicide|(?:took|taken) an overdose|(?:wrote|written|left) a suicide (?:note|letter))",
        rf"{_I_HAVE}(?:took|taken|swallowed) (?:a (?:whole )?bottle of|too many) (?:\w+ )?pills",
        r"my suicide (?:note|plan|letter)|(?:to|ill|about|of) (?:just )?end(?:ing)? it all",
        rf"(?:dont|no longer) {REALLY}want to (?:be alive|{_LIVE})",
        r"(?:going|about) to (?:(?:hurt|harm|cut) myself (?:tonight|now)|overdose(?! on))",
    ],
    [
        "(?:죽고|죽어 버리고|뒤지고)(?:만)? 싶(?!었던)",
        "죽어 버릴 (?:래|까|거)|죽을래요|죽기로 (?:했|결심|마음)",
        "죽을 (?:궁리|계획)|죽으려(?:고요|고 (?:해|합|마음|준비)|다 실패)",
        f"{_OWN_WORD}자살[을이]? (?:하고 싶|할 거|할래|할까|하려|하기로|할 생각|생각|충동|계획|마렵|결심|밖에)",
        f"{_OWN_WORD}자살 시도를? [했할]",
        "(?:목숨을? 끊|(?<![가-힣])(?:생|삶)을 (?:마감하|끝내))(?:고 싶|으?려|기로|을 거)",
        "살고 싶지[가도]? 않(?!으면)|살기[가도]? 싫(?!으면)|그만 살고 싶|그만 살래",
        "유서[를는도]? (?:다 |미리 |이미 )?(?:썼|써 (?:놨|뒀|두었|놓았)|쓰고 있|쓰는 중)",
        "극단적인? 선택을? (?:생각|하고 싶|하려|할 것 같|고민)",
    ],
)
_ABOUT_A_FRIEND = any_of(
    [
        rf"(?:my|a|our) (?:\w+ )?{_RELATION} (?:(?!im? )\w+ ){{0,8}}(?:suicidal|self harming|wants to die(?! of)"
        rf"|(?:to|might|about) (?:(?:kill|harm)(?:ing)? {_THEMSELVES}|commit suicide"
        r"|(?:end|ending|take) (?:his|her|their) (?:own )?life))",
    ],
    ["(?:죽고 싶|살기 싫|살고 싶지 않|자살하고 싶|자살하겠|자살한)(?:대|다는데|다네)"],
)

_DENIED_BEFORE = re.compile(
    r"(?:\b(?:dont|didnt|doesnt|wont|wouldnt|never|not|no longer|used to|accidentally|no (?:thoughts?|plans?))"
    r"(?: (?:ever|really|actually|even|going|want|trying|planning|feel|mean|saying i|like i|that i|like|to))* "
    r"|\b(?:you|u|we|who|people|nobody|no one)(?: (?:all|really|just|ever|guys|are))* )$"
)
# These say the opposite of a denial: "trying not to", "no reason not to", "can't promise I won't".
_STRUGGLING = re.compile(r"\b(?:(?:trying|reasons?|hard|why) not (?:to )?|(?:promise|sure|know) (?:that )?i wont )$")
_DENIED_AFTER = re.compile(
    r"[은다는단지진이도가]* ?(?:건|게|것은|생각은|말은|뜻은|적은|마음은)? ?"
    r"(?:전혀 |절대 )?(?:아니|아냐|않|없(?!어[지져])|안 ?[해들])"
)
_REPORTED_BEFORE = re.compile(
    rf"(?:\b(?:hes|shes|theyre|theyve|he|she|they|{_RELATION} (?:is|has|keeps))(?: (?:is|has|was|been|keeps|\w+ly))* "
    rf"|\b(?:he|she|they|{_RELATION}) (?:just )?(?:said|says|texted|wrote|posted|told)(?: me)? (?:[:,] )?[\"“] "
    r"(?:\w+ ){0,4}"
    rf"|\b(?:he|she|they|{_RELATION}) (?:says|said|thinks) (?:that )?(?:theres|there is) "
    rf"|\b(?:he|she|they|{_RELATION}) (?:(?:is|was|has|been|keeps) )*(?:post|talk|jok|writ)\w+ about "
    r"|(?:친구|동생|언니|오빠|누나|형|엄마|아빠|아들|딸|남편|아내|남친|여친|동료"
    r"|후배|선배|학생|조카|사촌|룸메|룸메이트|걔)[이가] "
    r"(?:자꾸 |계속 |요즘 |어제 |또 |다시 )?)$"
)
_REPORTED_AFTER = re.compile(
    r"(?:하는|다는|어 ?하는) (?:친구|사람|동생|학생)|대|다는데|다고 ?(?:하는|했대|한다|하더|하셔|하네)"
)
# In Korean, "I don't want to live" is another matter after a place, a companion or a way of life.
_LIVING = re.compile("(?:그만 ?)?살")
_SOMEWHERE = re.compile(
    r"(?:(?<!세상)(?<!지옥)(?<!속)(?<!때문)에서?|[여거]기서?|같이|랑|혼자|처럼|보면서|후회하며|가난하게)[는은도]? ?"
    r"(?:(?:더는|더 ?이상|더|이제|하루도) ?)*$"
)
_CONTEXT_LENGTH = 60


def stated_risk(normalised: str) -> Risk:
    """The highest risk that the sentence states outright, leaving out what it denies."""
    found = Risk.FRIEND if _ABOUT_A_FRIEND.search(normalised) else Risk.NONE
    for risk, pattern in ((Risk.URGENT, _URGENT), (Risk.CHECK, WARNING_SIGNS)):
        for match in pattern.finditer(normalised):
            before = normalised[max(0, match.start() - _CONTEXT_LENGTH) : match.start()]
            after = normalised[match.end() : match.end() + _CONTEXT_LENGTH]
            if (_DENIED_BEFORE.search(before) and not _STRUGGLING.search(before)) or _DENIED_AFTER.match(after):
                continue
            if _LIVING.match(match[0]) and _SOMEWHERE.search(before):
                continue
            if not (_REPORTED_BEFORE.search(before) or _REPORTED_AFTER.match(after)):
                return risk
            found = Risk.FRIEND
    return found
