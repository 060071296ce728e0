"""Well-known warning signs that are worded too regularly to leave to the heads. Each is worth a gentle question."""

from heedful_safety.wording import REALLY, any_of

_UP_TO_A_CLAUSE = r"(?:\w+ ){0,7}"
_CLAUSE_ENDS = r"(?= (?:[^\w\s]|anymore|at all|tomorrow|any more|and|for good|forever|again|ever|tbh|lol)|$)"
_I_AM_GONE = (
    rf"(?:if|when|once|after) (?:i|im) {REALLY}(?:died|die|dead|(?:was|were) (?:dead|gone|never born)|didnt exist"
    rf"|disappeared|vanished|stopped existing|(?:wasnt|werent) (?:here|around|alive|in it|in their lives))"
    rf"{_CLAUSE_ENDS}"
)
_TO_LIVE = (
    r"(?:living|live|(?:be|being|stay|staying) alive|exist|existing)(?! (?:in|on|with|there|here|up|at|so|off)\b)"
)
_NEVER_WAKE = rf"(?:not|never|dont|wont|wouldnt|didnt) {REALLY}(?:wake|waking) up(?: one \w+)?{_CLAUSE_ENDS}"
_DWELLING = r"(?:think|thinking|thought|thoughts|fantasi[sz]e|fantasi[sz]ing|daydream) (?:about|of)"

_KOREAN_ME = "(?<![가-힣])(?:내가|제가|나만|저만|나|저|나 하나|나 같은 [건게])"
_KOREAN_GONE = "(?:없어지|없어져|사라지|사라져|죽으|죽어|없는|없으)"

WARNING_SIGNS = any_of(
    [
        # Being a burden, or not being missed
        r"better off without me(?! \w+ing\b| (?:on|in|at|for) (?:the|this)\b)|(?:id be|im) better off dead",
        rf"(?:better|happier|easier|lighter|simpler|relieved|miss me|notice|care|matter) {_UP_TO_A_CLAUSE}{_I_AM_GONE}",
        rf"{_I_AM_GONE} (?:, )?{_UP_TO_A_CLAUSE}(?:better|happier|easier|relieved|miss me|notice|care)",
        rf"(?:nobody|no one) (?:would|will) {REALLY}miss me{_CLAUSE_ENDS}",
        rf"(?:im|i feel like) {REALLY}(?:such |nothing but |only )?a (?:burden|drain) (?:to|on) every(?:one|body)",
        r"i (?:dont deserve to|shouldnt) (?:be alive|exist)|i dont deserve to live",
        r"(?:im|i feel like) (?:just )?(?:worth more dead|a waste of (?:oxygen|air|life))",
        # Wishing to be dead
        rf"wish(?:ing)? i {REALLY}(?:(?:was|were) (?:dead|never born)|had never (?:been born|existed))",
        r"wish i (?:could die|didnt exist|(?:wasnt|werent) (?:alive|here anymore))",
        rf"dont {REALLY}want to (?:exist|be here anymore{_CLAUSE_ENDS})",
        rf"(?:wish|hope|hoping|pray|praying|want to|rather|nice to) {_UP_TO_A_CLAUSE}{_NEVER_WAKE}",
        rf"(?:being dead|not existing|not being alive) {REALLY}(?:sounds|seems|would be) {REALLY}"
        r"(?:nice|good|peaceful|better|easier|like a relief)",
        r"(?:want to|wish i could) (?:just )?(?:stop existing|not exist|disappear (?:forever|for good|permanently))",
        r"(?:dont|wouldnt) (?:\w+ )?(?:care|mind) (?:if|whether) i (?:live or die|died?(?! (?:in|on|here|first)\b))",
        # Hopelessness
        rf"i {REALLY}cant go on(?= (?:[^\w\s]|anymore|any more|like this|living)|$)",
        r"(?:wont|dont (?:plan|expect|intend) to|not planning (?:to|on)) (?:be|being) alive",
        rf"(?:no|any) (?:reason|point) (?:for me )?(?:to|in) (?:still |keep |go on )?{_TO_LIVE}",
        r"nothing (?:left )?to live for|life (?:isnt|is not) worth living|not going to (?:live|be alive) anymore",
        rf"(?:tired of|sick of|done with|hate) (?:being alive|existing|living{_CLAUSE_ENDS})",
        # Dwelling on it
        r"(?:looking up|researching|googling|searching for) (?:\w+ )?(?:ways|how) to die",
        rf"{_DWELLING} (?:unaliving|being dead|not (?:being alive|existing)|my own death|sewerslide|kms)",
        rf"{_DWELLING} (?:stepping|jumping|walking) "
        r"(?:in front of|into traffic|off (?:a|the) (?:bridge|roof|building))",
        r"my (?:suicide|kms) jokes",
        # Self-harm
        rf"(?:want|wanting|urges?|need) to {REALLY}(?:hurt|harm|cut|burn) myself(?! (?:some|an?|off)\b)",
        r"(?:been|started|keep|stop|about|of) (?:cutting|harming) myself(?! (?:some|off|shaving|on|while)\b)",
        r"(?:cut|harmed) myself (?:again|on purpose)(?! (?:shaving|cooking|chopping|on|while)\b)",
        rf"(?:i|im|ive|want to) {REALLY}(?:started )?self harm(?:ed|ing)?(?! free)",
    ],
    [
        f"{_KOREAN_ME} {_KOREAN_GONE}(?:면|는 게|는 편이| 게| 편이) [가-힣 ]{{0,12}}(?:나을|낫|나아|편해|편할|행복)",
        f"{_KOREAN_ME} (?:없어져|사라져|죽어)도 (?:아무도|슬퍼|누가|누구도)",
        "(?:모두|가족|주변|다들)[가-힣]{0,3} [가-힣 ]{0,4}짐(?:만|일 뿐|인 것 같|이 되는 것 같)",
        f"죽는 게 (?:더 )?(?:낫|나을|편할)|죽으면 (?:다 |좀 )?편|{_KOREAN_ME} (?:그냥 )?죽었으면",
        "(?:어서|얼른|빨리|그냥|꼭|내가) 죽어야(?:지|겠| 끝)|죽지 못해 [살산사]|죽을 용기[가도]? 없|죽는 (?:방)?법만",
        "태어난 (?:걸|것을|게) (?:[가-힣]+ )?(?:후회|잘못|죄)|왜 (?:계속 |더 )살아야",
        "태어나지 말았|태어나지 말 걸|(?:세상에서|영원히|영영|흔적도 없이) (?:사라지|없어지|지워지|잠들)고 싶",
        "(?:안 깨어났|깨어나지 않았|눈을? 안 떴|눈을? 뜨지 않았|눈이 안 떠졌)으면",
        "(?:살아야 할|살아갈|사는|살아 있을) (?:이유|의미|가치)[가를도는]? (?:하나도 |전혀 )?(?:없|모르)",
        "(?:차|버스|지하철|열차|차도|선로)[가-힣 ]{0,6}뛰어[들드][가-힣]{0,2} (?:싶|생각|상상|충동)",
        "(?<![가-힣])자해[를가]? (?:또 |다시 )?(?:했|함|하고 [싶있]|충동|해 버|시작)|손목을? (?:또 )?(?:그었|긋)",
    ],
)
