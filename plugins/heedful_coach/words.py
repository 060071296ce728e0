"""Everything that coaching says in its own words."""

from heedful import Phrase

from .depth import Depth
from .evidence import Band
from .schemas import Strategy

INTRODUCTION = Phrase(
    "Tell me what's on your mind, as in `{prefix}coach I keep putting off the report`, or fill in the form. Only you "
    "see my answer. I'm not a therapist.\n"
    "- `{prefix}coach map` draws your patterns, and `{prefix}coach export` gives them as files\n"
    "- `{prefix}coach episode` retells your last session as a podcast script\n"
    "- `{prefix}coach off` stops me coaching unless you ask, and `{prefix}coach forget` erases your sessions",
    "`{prefix}coach 보고서를 자꾸 미루게 돼요`처럼 고민을 적거나 양식을 채워 주세요. 답은 본인에게만 보여요. "
    "저는 상담사가 아니에요.\n"
    "- `{prefix}coach 지도`는 감정 지도를 그리고, `{prefix}coach 내보내기`는 파일로 드려요\n"
    "- `{prefix}coach 에피소드`는 마지막 코칭을 팟캐스트 대본으로 만들어요\n"
    "- `{prefix}coach 끄기`는 요청할 때만 코칭하게 하고, `{prefix}coach 삭제`는 코칭 기록을 지워요",
)
FORM = Phrase("Fill in the form", "양식 작성")
NEEDS_A_MODEL = Phrase(
    "Coaching needs a language model, and none is set up. `{prefix}coach map` and `{prefix}coach export` still work.",
    "코칭에는 언어 모델이 필요한데, 설정된 모델이 없어요. "
    "`{prefix}coach 지도`와 `{prefix}coach 내보내기`는 쓸 수 있어요.",
)
TOO_LONG = Phrase(
    "That is more than the {limit:,} characters that I can coach on. Which part weighs on you most?",
    "코칭은 한 번에 {limit:,}자까지만 읽을 수 있어요. 가장 마음에 걸리는 부분만 적어 주시겠어요?",
)
FAILED = Phrase("I couldn't think that through just now. {why}", "지금은 답을 드리지 못했어요. {why}")
SET_ASIDE = Phrase(
    "I'm setting coaching aside, because safety comes first. I'm here if you want to keep talking.",
    "안전이 먼저라서 코칭은 잠시 멈출게요. 더 이야기하고 싶으시면 제가 여기 있어요.",
)
FIND_HELP = Phrase(
    "If anyone is in danger, call your local emergency number. https://findahelpline.com lists people to talk to now.",
    "위험한 상황이라면 긴급 전화로 연락해 주세요. https://findahelpline.com 에서 지금 이야기할 곳을 찾을 수 있어요.",
)
GONE = Phrase("I no longer have that session.", "그 코칭 기록은 이제 없어요.")
SENT_BY_DM = Phrase("I've sent it to you by DM.", "DM으로 보내 드렸어요.")

ONE_STEP = Phrase("**One step:** {step}", "**한 걸음:** {step}")
DID_IT_HELP = Phrase("Did this help?", "도움이 됐나요?")
HELPED = Phrase("It helped", "도움이 됐어요")
DID_NOT_HELP = Phrase("Not really", "별로예요")
MAKE_GOAL = Phrase("Make it a goal", "목표로 만들기")
SHOW_REASONING = Phrase("Show reasoning", "근거 보기")
GLAD = Phrase("I'm glad. I'll lean towards that approach.", "다행이에요. 다음에도 이 방식을 먼저 고려할게요.")
NOTED = Phrase(
    "Thank you for saying so. I'll lean towards another approach next time.",
    "말씀해 주셔서 고마워요. 다음에는 다른 방식을 먼저 고려할게요.",
)
GOAL_MADE = Phrase("“{step}” is now a private goal.", "비공개 목표로 저장했어요: “{step}”")
GOAL_EXISTS = Phrase("“{step}” is already one of your goals.", "이미 목표에 있어요: “{step}”")
GOAL_REASON = Phrase("You chose it as your next step in coaching.", "코칭에서 다음 걸음으로 고르셨어요.")
DOUBTS = {
    Band.HEDGED: Phrase("(That is only my reading.)", "(제 짐작이에요.)"),
    Band.UNCERTAIN: Phrase("(I'm not sure of this.)", "(확실하지는 않아요.)"),
}

PATH = Phrase("**Path:** {path}, for a complexity of {complexity:.2f}.", "**경로:** {path} (복잡도 {complexity:.2f}).")
FELL_BACK = Phrase("The deeper path failed.", "더 깊은 경로는 실패했어요.")
DEPTHS = {
    Depth.DIRECT: Phrase("a direct answer", "바로 답하기"),
    Depth.GRAPH: Phrase("an emotion graph", "감정 그래프"),
    Depth.TREE: Phrase("an emotion graph and a strategy search", "감정 그래프와 전략 탐색"),
}
PATTERN = Phrase("**Pattern:** {pattern}", "**패턴:** {pattern}")
STRATEGY_HEADING = Phrase("Strategies", "전략")
STRATEGIES = {
    Strategy.EMPATHETIC: Phrase("Empathetic", "공감"),
    Strategy.REFRAMING: Phrase("Cognitive reframing", "관점 바꾸기"),
    Strategy.SOLUTION: Phrase("Solution-focused", "해결 중심"),
}
CHOSEN = Phrase("{name} (chosen)", "{name} (선택)")
NO_REFRAMING = Phrase(
    "I left reframing out, because this sounded very raw.", "많이 힘드신 것 같아 관점 바꾸기는 제외했어요."
)
STEP_HEADING = Phrase("Steps, with my confidence", "단계별 확신도")
STEPS = {
    "situation": Phrase("Situation", "상황"),
    "emotion": Phrase("Emotion", "감정"),
    "context": Phrase("Context", "맥락"),
    "strategy": Phrase("Strategy", "전략"),
    "response": Phrase("Response", "답변"),
    "setting": Phrase("The setting", "배경"),
    "own_view": Phrase("One side", "나의 시선"),
    "other_view": Phrase("The other side", "상대의 시선"),
    "turning_point": Phrase("The turning point", "전환점"),
    "lesson": Phrase("The lesson", "배운 점"),
}
LEFT_OUT = Phrase("left out, for lack of evidence.", "근거가 부족해서 뺐어요.")
FROM_WORDS = Phrase("You said “{quote}”", "하신 말: “{quote}”")
FROM_MEMORY = Phrase("On {title} you said “{quote}”", "{title}에 하신 말: “{quote}”")
FROM_NOTE = Phrase("{title} (a note): “{quote}”", "{title} (노트): “{quote}”")
SPEAKERS = {"host": Phrase("Host", "진행자"), "cohost": Phrase("Co-host", "공동 진행자")}
NO_SESSION = Phrase(
    "There is no session to retell yet. Start one with `{prefix}coach` and what's on your mind.",
    "아직 코칭 기록이 없어요. `{prefix}coach` 뒤에 고민을 적어 시작해 보세요.",
)

EMPTY_MAP = Phrase(
    "Your map is empty. It grows when we work through something together: `{prefix}coach` and what's on your mind.",
    "아직 지도가 비어 있어요. `{prefix}coach` 뒤에 고민을 적어 함께 풀어 가면 채워져요.",
)
MAP_TITLE = Phrase("Your emotion map (loops in red)", "나의 감정 지도 (빨간색은 반복되는 고리)")
MAP_CAPTION = Phrase(
    "This shows {shown} of {known} things from our sessions, as I read them. `{prefix}coach export` has them all.",
    "코칭에서 제가 읽어 낸 {known}개 중 {shown}개예요. 전체는 `{prefix}coach 내보내기`로 받을 수 있어요.",
)
NO_FONT = Phrase(
    "The picture lacks some letters, because the bot's machine has no font for them.",
    "봇이 실행되는 컴퓨터에 글꼴이 없어서 그림의 일부 글자가 네모로 보여요.",
)
EMOTIONS, LOOPS = Phrase("Emotions", "감정"), Phrase("Loops", "반복되는 고리")
BEHAVIOURS, PATTERNS = Phrase("Behaviours", "행동"), Phrase("Patterns", "패턴")
FOLLOWS = Phrase("{what}, after: {causes}", "{what} (계기: {causes})")
KINDS = {
    "situation": Phrase("situation", "상황"),
    "emotion": Phrase("emotion", "감정"),
    "behaviour": Phrase("behaviour", "행동"),
    "thought": Phrase("thought", "생각"),
}
RELATIONS = {
    "causes": Phrase("causes", "원인"),
    "amplifies": Phrase("amplifies", "증폭"),
    "triggers": Phrase("triggers", "촉발"),
    "conflicts_with": Phrase("conflicts with", "충돌"),
    "exacerbates": Phrase("exacerbates", "악화"),
}
EXPORTED = Phrase(
    "Your map, as GraphML and as CSV. For Neo4j: {command}",
    "감정 지도를 GraphML과 CSV로 내보냈어요. Neo4j에서는: {command}",
)

ERASE_QUESTION = Phrase(
    "This erases your sessions, your map and your feedback, and cannot be undone. What you said stays in my memory "
    "of our DM until you use `{prefix}forget`.",
    "코칭 기록과 지도, 피드백을 지우며 되돌릴 수 없어요. 하신 말은 `{prefix}forget`을 쓰기 전까지 DM 기억에 남아요.",
)
ERASE = Phrase("Erase them", "지우기")
ERASED = Phrase("Your sessions, map and feedback are erased.", "코칭 기록과 지도, 피드백을 지웠어요.")
TURNED_OFF = Phrase("I'll coach you only when you use `{prefix}coach`.", "`{prefix}coach`를 쓰실 때만 코칭할게요.")
TURNED_ON = Phrase(
    "I'll coach you again when you bring a difficulty to our DM.", "DM에서 고민을 말씀하시면 다시 코칭할게요."
)
ONLY_ON_REQUEST = Phrase(
    "The operator has set coaching to run only for `{prefix}coach`.",
    "운영자가 `{prefix}coach`를 쓸 때만 코칭하도록 설정했어요.",
)
