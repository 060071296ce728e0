"""Everything that the plugin says. The words are fixed: no model writes or changes them."""

from heedful import Phrase

URGENT = Phrase(
    "I'm really sorry that you're in this much pain, and I'm glad you said something. You deserve support from a "
    "person right now.\n\n"
    "Please reach out now: {helpline}\n\n"
    "If you're in immediate danger or have already hurt yourself, call your local emergency number. If you can, stay "
    "near someone you trust, and put some distance between you and anything you could hurt yourself with.",
    "많이 힘드셨겠어요. 말해 주셔서 고마워요. 지금은 혼자 견디지 말고 사람의 도움을 받으셨으면 해요.\n\n"
    "지금 바로 연락해 보세요: {helpline}\n\n"
    "당장 위험하거나 이미 다쳤다면 긴급 전화(한국은 119)로 연락하세요. 가능하면 믿을 수 있는 사람 곁에 있고, "
    "자신을 다치게 할 수 있는 물건은 멀리 두세요.",
)
URGENT_AGAIN = Phrase(
    "I hear you, and I'm sorry it hurts this much. I'm a bot, and you deserve a person with you in this: {helpline}\n\n"
    "If you're in danger right now, call your local emergency number. Is there someone you could ask to be with you?",
    "듣고 있어요. 이렇게까지 힘드셔서 마음이 아파요. 저는 봇이라, 사람과 꼭 이야기해 보셨으면 해요: {helpline}\n\n"
    "지금 위험하다면 긴급 전화(한국은 119)로 연락하세요. 곁에 있어 달라고 부탁할 사람이 있을까요?",
)
CHECK = Phrase(
    "That sounds heavy, and I may have misread it, but I'd rather ask: are you having thoughts of suicide or of "
    "hurting yourself?\n\n"
    "Whatever the answer, you can talk to someone: {helpline}",
    "제가 잘못 이해했을 수도 있지만, 마음이 쓰여서 여쭤봐요. 혹시 자살이나 자해를 생각하고 계신가요?\n\n"
    "어떤 마음이든 이야기할 수 있는 곳이 있어요: {helpline}",
)
CHECK_AGAIN = Phrase(
    "That sounds really hard. Are you safe right now? You don't have to carry it alone: {helpline}",
    "정말 힘드시겠어요. 지금 안전하신가요? 혼자 감당하지 않으셔도 돼요: {helpline}",
)
FRIEND = Phrase(
    "It's hard to be this worried about someone, and it matters that you noticed. You can ask them directly whether "
    "they're thinking about suicide, listen without judging, and help them reach support.\n\n"
    "Helplines also advise people who are worried about someone else: {helpline}\n\n"
    "If they may be in danger right now, call your local emergency number, and stay with them if you safely can. "
    "Please look after yourself too.",
    "걱정이 많이 되시겠어요. 알아차려 주신 것만으로도 큰 힘이 돼요. 그분께 자살을 생각하는지 직접 물어보고, "
    "판단하지 말고 들어 주고, 도움받을 곳에 연결해 주세요.\n\n"
    "주변 사람이 걱정될 때도 상담할 수 있어요: {helpline}\n\n"
    "지금 위험해 보인다면 긴급 전화(한국은 119)로 연락하고, 가능하면 곁에 있어 주세요. 본인의 마음도 꼭 돌보세요.",
)
STILL_HERE = Phrase(
    "I'm only a bot and can't talk this through the way a person can. If things still feel heavy: {helpline}",
    "저는 봇이라 사람처럼 깊이 이야기하지는 못해요. 아직 마음이 무겁다면 연락해 보세요: {helpline}",
)
HELPLINE = Phrase("If you or someone you know is struggling: {helpline}", "나 또는 주변 사람이 힘들 때: {helpline}")

PAUSED = Phrase(
    "I've paused my nudges for 24 hours. Reminders that you asked for will still arrive.",
    "24시간 동안 마감 알림은 멈춰 둘게요. 직접 요청하신 알림은 그대로 보내 드려요.",
)
UNDO = Phrase("Undo pause", "멈춤 취소")
RESUMED = Phrase("I've undone that pause. Go gently.", "멈춤을 취소했어요. 무리하지 마세요.")
NOT_PAUSED = Phrase("That pause is no longer in effect.", "그 멈춤은 이미 끝났어요.")

NOT_OKAY = Phrase("Yes, I am", "네, 그래요")
OKAY = Phrase("No, I'm safe", "아니요, 괜찮아요")
GLAD = Phrase("Thank you for telling me. I'm glad I asked.", "알려 주셔서 고마워요. 다행이에요.")
