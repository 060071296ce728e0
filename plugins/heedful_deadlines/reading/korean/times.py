"""How Korean says when. Spaces are optional nearly everywhere, because people leave them out."""
# ruff: noqa: E501

from .. import notation, parts
from ..grammar import Phrase, Role, Strength, TimeGrammar
from ..parts import DAY, Parts

MARKED, JOINED = Strength.MARKED, Strength.JOINED

_RELATIVE = (
    Phrase(
        "((지금|오늘)(으?로)?부터 ?|앞으로 ?|이따가? ?|부터 ?)?{shift:duration}{roughly}만? ?(이?후|뒤|있다가?|이따가?|지나(서|면|고))(?!로 ?(미|연기|늦))"
    ),
    Phrase("{shift:duration}{roughly} ?(안|이?내)(?=에|으?로|엔| |$)"),
    Phrase("{shift:duration}(?= ?(짜리|으?로)? ?(타이머|알람))"),
    Phrase("{shift:duration}", after="타이머를? ?"),
    Phrase("{offset:negated}{roughly} ?(전(?!까지|화|기|달|송|체)|앞서|미리|일찍)"),
    Phrase("전 ?날", Parts(offset=DAY * -1)),
    Phrase("다음 ?날", Parts(offset=DAY)),
    Phrase("{offset:duration}{roughly}만? ?(더 ?|[뒤후]로 ?)?(?=미[뤄루룰뤘]|연기|연장|늦[춰추출췄])"),
    Phrase("{offset:negated}{roughly}만? ?(?=앞?당[겨기길겼])"),
    Phrase(
        "(이따가?|좀 ?있다가?|잠시 ?[후뒤]|조금 ?[후뒤])(?=에? ?(다시 ?)?(알려|리마인드|깨워))",
        Parts(shift=parts.MINUTE * 30),
    ),
    Phrase("이 ?(시간|맘때)", Parts(same_time=True)),
)

_DAYS = (
    Phrase("{day_offset}"),
    Phrase("(?<![가-힣])낼(?! ?(수|게|께|거|것|까(?!지)|래|때|돈|줄|예정|생각|텐|지))", Parts(day_offset=1)),
    Phrase("({which} ?)?{weekday}{day_word}날?"),
    Phrase(r"(?<=\(){weekday}\)"),
    Phrase("{weekday}(?=까지|에| |$)", after="(다음|담|이번) ?주 ?"),
    Phrase("({year} ?년도? ?)?{month} ?월[- ]?(의 ?)?{day} ?일날?"),
    Phrase("{year:any_year} ?년도? ?{month} ?월 ?{day} ?일날?"),
    Phrase(r"{day:lone_day} ?일(?! ?(동안|간|째|차|치|만에|연속|정도|\d+[^\d시:]))날?", strength=MARKED),
    Phrase("{day} ?일날?", after="(?<=[달월] )|(?<=[달월])"),
    Phrase("{pair:slashed_pair}(?! ?(정도|만큼|[은는이가] ))"),
    Phrase(r"{pair}\.?(?=까지|에| ?\()"),
    Phrase("{nth} ?(주 ?)?{weekday}{day_word}"),
    Phrase("{nth} ?주", Parts(span="week")),
    Phrase("{nth} ?(영업일|평일)"),
    Phrase("{holiday}날?"),
)

_SPANS = (
    Phrase("{week_offset:step} ?주(?!말|문|제|소|차)( ?{edge})?|(?<![가-힣]){week_offset:week_word}"),
    Phrase("({week_offset:step} ?(주 ?)?)?주말", Parts(span="weekend")),
    Phrase("{month_offset:step} ?달(의? ?{edge})?"),
    Phrase("(?<![가-힣])이 ?달( ?{edge})?", Parts(month_offset=0)),
    Phrase("{year_offset:year_word}( ?{edge})?"),
    Phrase("({year} ?년 ?)?{month} ?월 ?{edge}(?!콜|대|안|해|씀)"),
    Phrase("({year} ?년 ?)?{month} ?월달?", strength=MARKED),
    Phrase("월 ?{edge}|(?=말일){edge}", Parts(span="month")),
    Phrase("{edge}", after="매 ?[달월] ?"),
    Phrase("연{edge}(?! ?정산)", Parts(span="year")),
    Phrase("(이번 ?)?분기 ?{edge}", Parts(span="quarter")),
)

_CLOCKS = (
    Phrase(
        "{hour} ?{oclock}( ?({minute:sixtieth} ?분|{minute:half}(?!드시|납|려|영|복)|정각))?( ?{second:sixtieth} ?초)?"
    ),
    Phrase("{hour} ?시 ?{minutes_to:sixtieth} ?분 ?전(?!까지|화)"),
    Phrase("{hour} ?시 ?{minute:sixty}(?=에|까지|$)"),
    Phrase(
        "{hour} ?시? ?(부터|에서|[-~]) ?((오전|오후|저녁|밤) ?)?{last_hour:hour} ?시( ?(까지|사이))?(?! ?(로|으로))"
    ),
    Phrase("정오", Parts(hour=12, meridiem="pm")),
    Phrase("자정", Parts(hour=24, meridiem="24h")),
    Phrase("{period}(?! ?(먹|메뉴|약속|식사|밥))", strength=MARKED),
    Phrase("{zone:region} ?(시간|시각|기준)( ?기준)?(으?로)?"),
)

_REPEATS = (
    Phrase("{every:adverb}"),
    Phrase("(매 ?)?{every:duration} ?(마다|간격으로|주기로|에 ?한 ?번씩?)"),
    Phrase("{period} ?마다", Parts(every=DAY)),
    Phrase("(?=.요일|.욜|평일|주중|주말){weekdays} ?마다"),
    Phrase(
        "{weekdays}(까지)?",
        after="(매|격) ?주 ?(?=[월화수목금토일]([^가-힣]|[월화수목금토일요욜에마]))|매 ?(?=.요일|주말|평일)",
    ),
    Phrase(
        "(?<![가-힣])(?=[월화수목금토일][-~,/· ]{0,2}[월화수목금토][^요]|월수금|화목(?![한하]))(?!수금|수목|금수|일금|일수|토목|월화수목금금){weekdays}( ?마다)?",
        strength=MARKED,
    ),
    Phrase("(?=.요일 ?부터 ?.요일 ?까지){weekdays} ?까지"),
    Phrase("{weekdays:day_group}(?<!주말)"),
    Phrase("(근무일|영업일) ?마다|매 ?(근무일|영업일)", Parts(on_workdays=True)),
    Phrase("마다", Parts(every=DAY), after="(?<=[시분반])|(?<=[시분반] )", strength=JOINED),
    Phrase("(?=.요일|.욜|평일|주말){skip:weekdays}[은는만을]? ?(빼고|제외(하고)?)"),
    Phrase("(앞으로 ?)?{lasting:duration} ?(동안|간)"),
)

TIMES = TimeGrammar(
    phrases=(*notation.PHRASES, *_RELATIVE, *_DAYS, *_SPANS, *_CLOCKS, *_REPEATS),
    answers=(Phrase(r"{shift:duration}(?<!\d일)"), Phrase("{hour:digits}")),
    edges=(r"(?:(?<![\w$₩#])(?<!\d[.,:/])|(?=[가-힣]))", r"(?:(?<=[가-힣)])|(?![\w%]|[.,:/]\d))"),
    glue=r"(의|,)? ?\(?",
    also=r"에? ?(,|이?랑|하고|과|와|그리고|및) ?",
    either=r"에? ?(이?나|또는|혹은|아니면) ?",
    correction=r"(에|까지)?[,. ]*((아|앗|아니다?|아니고|아니라|아니지|말고|대신에?|[이가] 아니라)[,. ]*){1,3}",
    before={Role.DUE: "늦어도 ?"},
    after={
        Role.REJECTED: "(에|까지)?[은는]? ?(말고|대신|아니)",
        Role.DUE: " ?((이?전|중|안|내) ?)?까진?지?[는도만]?| ?(중|안|이?내) ?(으?로|에)는?|(?<=[안내])(으?로|에)| ?이?전에",
        Role.START: " ?(부터는?|에서)",
        Role.AT: "( ?(쯤|경|즈음|께|정도))? ?(에는?|엔|마다|때)| ?(쯤|경|즈음|중)(?![가-힣])",
        Role.FOR: "으?로",
        Role.TOPIC: "의|자 |(?= ?(못|안) [가-힣]+[낸한] )",
        Role.PLAIN: "[은는](?= )",
    },
    hints={"am": "깨워|기상|모닝콜|일어나|알람", "pm": "퇴근|저녁|야식"},
)
