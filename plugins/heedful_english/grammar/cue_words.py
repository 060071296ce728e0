"""The English words and fragments that cues are made of."""

from heedful.grammar import Term, any_of

_NOT_NAMES = any_of(
    "me to at in on the an? about of that for by every each again later when before after if please pls and so but also"
    " it you him her them ok okay hey hi yes no well btw thanks sorry now then actually oh yeah sure up can could would"
    " will i just"
)
_REMINDER = any_of(
    "rem[ia]{1,2}nder remider alarm timer alert notification nudge countdown to[_-]?do(?=_for) wake[_-]?up_call"
)

_WORDS: dict[str, Term | str] = {
    "who": Term(
        r"[@#](?u:[-\w.]{1,40}+)(?<!\.)|<[@#!][^>\s]{1,60}>|me and (?!the\b|my\b|our\b)[a-z]+"
        r"|[a-z]+ and me|us( all| both)?|me|myself"
        rf"|every(one|body)( here)?|(the|this|my|our)( [a-z]+){{1,2}}?|(?!({_NOT_NAMES})\b)[a-z]{{2,20}}",
        str,
    ),
    "we": "i|we",
    "we_are": "i'?m|i am|we'?re|we are",
    "you": "you|u",
    "not": r"not|never|cannot|(do|does|did|is|are|was|were|wo|ca|could|should|would|has|have|ai)n'?t",
    "dont": "do ?n'?t|do not",
    "wh": "(what|when|where|who)('?s)?|which|why|how",
    "auxiliary": any_of("do does did is are was were am have has had should shall will would can could must"),
    "is": "( is| are| r| was| were| got|( has| have|'s)( been)?)( now| all| finally| already| just)?",
    "to": "(on|at|by|for|to|until|till?) ",
    "adverbs": "(({adverb_word}) )*",
    "adverb_word": "(?!apply|reply|supply|fly)[a-z]+ly|just|still|also|def|prob|then|now",
    "interjection": any_of(
        "ok(ay)? kk? yes yeah? yep yup sure(_thing)? and also so but then hey hi yo oh ah ugh well cool great np"
        " alright right please pls plz kindly just still really actually btw fyi sorry thanks got_it on_it noted now"
        " lol bot"
    ),
    "remind": any_of(
        "remind (?<=mind_)reminding remaind reming remond rmd rmnd (remember|reminder)(?=_me_(to|about|at))"
        " r(?=[ein]{0,3}m)[eimnd]{4,6}"  # Its letters doubled, dropped or out of order.
    ),
    "nudge": any_of("ping nudge poke bug nag pester buzz alert notify warn prompt wake alarm (yell|shout|holler)_at"),
    "reminder": f"({_REMINDER})s?",
    "create": any_of(
        "ring sound play open_up set(ting)?(_?up)? create add make schedule put(_in|_on)? start place program leave"
        " give send save write post enter need want like appreciate do use require get have email text activate enable"
        " (turn|switch)_on"
    ),
    "remove": any_of(
        "cancel delete remove clear drop erase scrap kill disable dismiss stop silence unset forget skip discard trash"
        " wipe (turn|shut|switch|take)_off get_rid_of no_more"
        " deactivate mute unschedule ditch pause undo"
    ),
    "removed": "removed|deleted|cancell?ed|cleared|dropped",
    "show": any_of(
        "show list read display view see check find open pull_up bring_up look_up review repeat hear know any all"
        " go_(through|over) (tell|give|send)_me_(all|my|the|about|if|a_list)"
    ),
    "move": any_of(
        "mov(e|ed|ing) push(ed|ing)? bump(ed|ing)? shift(ed)? postpon(e|ed|ing) reschedul(e|ed|ing) delay(ed)? snooze"
        " extend(ed)? chang(e|ed) switch(ed)? slip(ped|s)? defer(red)? pull(ed)? bring reset update edit adjust"
        " replace"
    ),
    "moved": any_of("moved pushed bumped postponed rescheduled delayed extended slipped changed shifted"),
    "calendar": "((my|the|our|this) )?([a-z]+ )?(cal[ae]nd[ae]r|diary|planner)|my (schedule|agenda)",
    "enter": any_of(
        "add create put(_in|_down)? set(_?up)? make book schedule enter insert save mark note place plan arrange"
        " block organi[sz]e reserve include record register log write fix_up"
    ),
    "event": any_of(
        "(event|meeting|appointment|appt|call|interview|session|lesson|visit|practice|exam|game|concert|reunion)s?"
        " class(es)? birthday anniversary wedding graduation funeral party conference webinar seminar date entry"
        " catch[_-]?up sync stand[_-]?up 1:1 one[_-]on[_-]one get[_-]together haircut check[_-]?up recital rehearsal"
        " workout (?<!make_)(lunch|dinner|breakfast|brunch) coffee(?=_with) (movie|game|poker|quiz|date)_night"
    ),
    "many_events": "(meetings|appointments|events|plans|tasks)(?! (with|at|to) )",
    "work": any_of(
        "add announce answer apologi[sz]e apply approve arrange ask attend back book bring build buy call cancel change"
        " charge chase check circle clean close collect come complete confirm contact continue cook cover cut debug"
        " decide deliver demo deploy dig dm do draft drop edit email file fill finali[sz]e finish fix follow forward"
        " get give go grab grade hand handle have help hop investigate invoice issue join knock land launch leave let"
        " look mail make meet merge message migrate open order pack patch pay phone pick ping polish post practi[cs]e"
        " prep prepare present print proofread publish pull push put reach read record redo refund register rehearse"
        " release remember_to renew reply report resend respond resubmit return revert review revise rewrite ring roll"
        " rsvp run schedule send set settle share ship shop sign sort speak start stop_by study submit sync tackle take"
        " talk tell test text transfer try turn update upload vacuum venmo verify visit vote wire work wrap write"
    ),
    "working": any_of(
        "giving booking calling delivering deploying dropping emailing filing finishing fixing handing mailing merging"
        " paying posting presenting publishing pushing releasing reviewing sending sharing shipping submitting"
        " uploading wrapping taking_a_look targeting renewing completing handling preparing ordering"
        " returning(?=_(the|it|my|your))"
        " bringing updating testing following_up reaching_out picking_up getting_back putting_together"
    ),
    "worked": any_of(
        "answered approved booked bought called cleaned closed completed delivered deployed emailed filed finished"
        " fixed handled mailed merged ordered paid posted published pushed released renewed replied resolved returned"
        " reviewed sent shared shipped signed sorted submitted texted updated uploaded wrote"
        " (picked|wrapped|followed)_up (handed|turned)_in dropped_off t(ook|aken)_care_of"
    ),
    "deliverable": any_of(
        "report essay paper assignment homework hw project proposal draft deck slides application form thesis abstract"
        " rent bill payment invoice tax(es)? fee review submission timesheet grant chapter manuscript budget lab pset"
        " problem_set presentation renewal return books? article revision quiz notes spec estimate"
    ),
    "weather": any_of(
        "weather forecast temperature rain(s|ing|y)? snow(s|ing|y)? sunny cloudy windy storm(s|y)? humid"
    ),
    "news": r"\b({weather}|news|scores?|traffic|joke|story|schedule|agenda|events|plans|price)\b",
}

_FRAGMENTS: dict[str, Term | str] = {
    # Where a sentence with no subject starts: "ok, will send it", "tomorrow need to call".
    "start": r"(^|(?<=[,:] ))(?>(\W{0,3}({interjection}|{handle}|((by|on|at) )?{time})[,:!.]* )*)[^\w\s]{0,3} ?",
    # Where the verb of an order stands: "add ...", "could you please add ...", "I'd like to add ...".
    "order": (
        r"({start}|\b(can|could|would|will) {you} |\b(please|pls) |\bi('d| would)? (want|need|like) (you )?to )"
        "((please|pls|also|just) )*"
    ),
    "others": "(,? (and |& )?(?=[@#<]|me\\b){who})?" * 4,
    "colleague": r"^(?!{interjection}\b)([a-z]+, |{handle},? )",
    "modifiers": r"((?!(to|for|of|on|in|at|from|sure|it)\b)[^ ]{1,30} ){0,4}?",
    "deadline": r"\b(by|before) {time}",
    "end": r"[^\w?]*$",
    "question": (
        r"^(({interjection}|{handle})[,:]? )*({wh}(?! ({we}|it|you|the|he|she|they)\b)"
        r"|is|are|was|were|did|does|has|(do|have|am|will) (i|we)|have {you})\b"
    ),
    "i_will": "{we} ?'ll|ill(?= {adverbs}({work}|be) )|({we}|(my|our) team) {adverbs}(will|shall)|i'?mm?a",
    "doing": r"{work}\b|(?!the |my |an? )[a-z]+ ((the|it|my|your|our|you|them)\b|(?={deadline}))",
    "obliged": any_of(
        "(need|have|(?<!i_)got|ought|plan|intend|aim|promised?|agreed|commit(ted)?|expect)_to gotta must hafta"
        " (won'?t|can'?t|must_?n[o']?t)_forget_to"
    ),
    "able": "(can|should|'d better|better)( be able to)?|'d be able to",
    "under_way": "{finished}|{worked}|{working}",
    "finished": "done|ready|finished",
    # Before a cue, these take its force away.
    "denied": (
        r"\b({not}|stop|no need|no longer|without|forgot|failed)"
        "( (need|have|want|bother|ever|you|even|to|really))* $"
    ),
    "reported": "{someone_says}|{for_example}|{speaker_label}",
    "someone_says": (
        r"\b(?<!\bi )(?<!\bwe )(said|says|saying|goes|(was|is|be) like|wrote|reads|claim(s|ed)|thinks)( that)?[:,]? $"
    ),
    "for_example": (
        r"\b(example|e\.g\.?|usage|syntax|phrase|command|(type|typing|say|write|try|use)( something like)?)[:,]? [/!]?$"
    ),
    "speaker_label": r"\b(words|quote|message|text|sign|he|she|they|them|him|her|me( {to}?{time})?): $",
    "asked": (
        r"\b(?<!\bi )(?<!\bwe )({auxiliary}|{wh}|don'?t|didn'?t)( (time|day|you think))? $|{question}[^,]*$"
        "|^any(thing| [a-z]+s)( else)?( that)? $"
    ),
    # A condition that leaves a promise standing.
    "formality": any_of(
        "all_goes everything that('s|_is|_works|_helps) it_helps you_(want|like) needed so not nothing nobody no_one"
        " (there_are_)?no_objections any(one|body)_objects possible"
    ),
    "unreal": r"\b((if|unless)(?! {formality}\b)|{supposing}|{doubting})\b((?!\bbut\b).)*$",
    "supposing": any_of("suppose supposing imagine assuming pretend hypothetically wish i_hope someday one_day"),
    "doubting": any_of(
        "maybe perhaps doubt bet whether no_way no_idea as_if yeah_right"
        " {not}_(think|sure|know|promise|guarantee|say|said|believe)"
    ),
    "someone_else": (
        r"\b(i|we|he|she|they|it|this|that|these|those|who|which|(did|didn'?t|do|does|why) {you}( need)?|always|kinda)"
        r"( ?('ll|will|would|can|could|did|to|just|should))? $|(?<!you )\b(will|would) $"
        r"|\b(how|used|has|needs|tr(ied|ies)|going|supposed|(ask(ed)?|told|tell) (you|it|him|her|them)) to $"
    ),
    # In a clause, these show that it promises nothing.
    "habit": r"\b(usually|always|normally|sometimes|often|typically|used to|these days|jk|just kidding|in my dreams)\b",
    "routine_only": r"^(?!.*\b(by|before) {time}).*{repeat}",
    "about_the_past": r"\b(had|was|were|did|went|saw|happened)\b((?!\bby\b).)*{time}\W*$",
    # After "I'll" or "I need to", what a person says without owing it to anyone.
    "no_task": (
        r"(not|never|no longer|maybe|possibly|{state}|{pastime}|{farewell}|{befalls}|{idiom})\b"
        "|{bare_verb}|{timed_condition}"
    ),
    "farewell": "see(?! (to|if|what|about|whether) )|(catch|talk to) ({you}|ya)",
    "befalls": (
        "have {adverbs}(fun|been|got|said|done|left|sent|a (good|great|blast)|dreams|nightmares)"
        r"|have {adverbs}[a-z]+ed(?<!completed)(?<!finished)|turn \d+"
        r"|get ((some )?(sleep|rest)|paid|[a-z]+ed\b(?! [a-z]+s))|(get|have) (some |more )?({weather}|sun|frost|fog)"
    ),
    "idiom": any_of(
        "take_.{1,20}_(off|over) take_it_easy have_you_know tell_you_what hand_it_to_you give_you_that let_you_guess"
        " call_it_(a|quits) get_(over|used_to|through) cross_that_bridge try_not keep_(my_)?fingers (pray|root|cheer)"
    ),
    # "I'll float on Sunday": a verb that is not known for work, and nothing to do it to.
    "bare_verb": r"(?!(re-?|double[ -])?{work}\b|{working})[a-z]+ ((on|at|in) )?{time}",
    # In "I'll cheer if it ships by Friday", the time belongs to the condition.
    "timed_condition": (
        "{untimed}{1,80}(?<!see)(?<!check)(?<!ask)(?<!know)(?<!out) (if|unless) (?!i can|possible|needed)"
    ),
    "state": r"be(?! ({finished}|sure|able|in touch|(there|back|in|online) by|{working}|{busy_with_it})\b)",
    "busy_with_it": "(?!watch|miss|enjoy|play)[a-z]+ing (it|the|you|my)",
    "pastime": any_of(
        "stop(?!_(by|at|in)) quit miss love hate die cry regret feel sleep(?!_on_it) nap chill relax survive bet admit"
        " say pass(?!_(it|th|your|along)) stay rain snow suck hurt wait know think(?!_(about|it)) hope guess lose win"
        " enjoy play listen(?!_to_(the|your|it)) eat drink party dream believe agree wonder laugh waste live forget"
        " skip fail flunk bomb crash scream freeze melt starve suffer struggle cope celebrate rest require find_out"
        " go_to_(bed|sleep) remember_(this|that) watch(?!_the_(recording|deploy|logs)) need(?!_to)"
    ),
}

VOCABULARY = _WORDS | _FRAGMENTS
