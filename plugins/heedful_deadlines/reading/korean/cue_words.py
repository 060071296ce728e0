"""The Korean words and fragments that cues are made of."""

from ..grammar import Term, any_of

_FIRST_SYLLABLE, _SYLLABLES, _FINALS = ord("가"), 11172, 28
_RIEUL, _SSANG_SIOT = 8, 20


def _ending_in(final: int) -> str:
    """A class of every syllable with this final consonant."""
    return f"[{''.join(map(chr, range(_FIRST_SYLLABLE + final, _FIRST_SYLLABLE + _SYLLABLES, _FINALS)))}]"


_WORDS: dict[str, Term | str] = {
    "who": Term(r"[@#][-\w.가-힣]{1,40}?|<[@#!][^>\s]{1,60}>|((우리|이) )?[가-힣a-z]{1,10}?", str),
    "future": _ending_in(_RIEUL),
    "past": f"(?![있겠]){_ending_in(_SSANG_SIOT)}",
    "work": any_of(
        "제출 전달 공유 발송 송부 배포 완료 정리 작성 수정 처리 회신 입금 송금 납부 결제 업로드 반영 검토 리뷰 마무리"
        " 보고 신청 예약 연락 전화 확인 준비 등록 반납 답변 답장 머지 납품 접수 갱신 정산 진행 업데이트"
    ),
    "will_work": "{work} ?(할|드릴)|보낼|올릴|끝낼|넘길|마칠|드릴|고칠|갚을|(?<![가-힣])낼",
    "worked": (
        "{work} ?(했|드렸|함|완료)|보냈|보냄|올렸|올림|끝냈|끝냄|끝났|넘겼"
        "|마쳤|드렸|고쳤|해결했|{word}(냈|다 ?했|다 ?함)"
    ),
    "deliverable": any_of("과제 숙제 보고서 레포트 리포트 자소서 서류 원고 논문 {work}"),
    "occasion": any_of("회의 미팅 발표 약속 예약 생일 생신 마감 수업 시험 면접 기념일 스크럼 회고 파티 행사 모임 출장"),
    "reminder": "리마인더|리마인드|(미리 ?)?알림|알람|타이머|모닝콜",
    "remove": any_of("취소 삭제 해제 제거 중지 그만 지워 지우 꺼 끄 없애 빼 멈춰 필요_?없"),
    "move": "{postpone}|변경|바[꿔꾸꿀꿨뀌뀜]|옮[겨기길겼김]|앞?당[겨기길겼]|밀[렸림]|조정",
    "tell": (
        "(알려|(말|얘기|이야기|말씀)( 좀)? ?해|공지|불러|연락|톡|디엠|dm|핑|멘션|메시지)( ?(해|보내))?{do_it}|알려{end}"
    ),
    "news": any_of(
        "날씨 기온 온도 미세_?먼지 강수 예보 습도 일출 일몰 바람 뉴스 소식 운세 환율 주가 시세 메뉴 맛집 레시피 교통"
        " 일정 스케[줄쥴] 이벤트 계획 할_?일 캘린더 달력 목록 리스트 시간표 결과 날짜 방법 확률 {asking}"
    ),
    # Spoken without a question mark, "내일 우산 챙겨야 해" asks about the weather.
    "weather_gear": any_of("우산 우비 장화 코트 외투 [자재][켓킷] 패딩 스웨터 선크림 선글라스"),
    "asking": "몇|뭐|무슨|무엇|어디|언제|누구|어떤|어떻|얼마|[는은인한올될할을]지(?![가-힣])|[는인]지알려",
    "aside_words": "((좀|꼭|다시|미리|한 ?번|하나|[나저]한테|[나저]에게|내게|{time}(에|쯤에?|으?로)?) ?)*",
}

_FRAGMENTS: dict[str, Term | str] = {
    "word": "(?<![가-힣])",
    # What may trail a sentence's last word.
    "end": "(?=[^가-힣]*$| (미안|죄송|감사|고마|진짜|꼭|좀|{time}))",
    "do_it": (
        " ?(좀 ?)?(줘요?|줭|죠|조|주(세요|라|렴|삼|셈|십시오)|주?[줄실]래요?|주시?겠[가-힣]+|주?[줄실] ?수 ?있[가-힣]*"
        "|주시?면 ?[가-힣 ]+|줬으면 ?[가-힣]+|달라{end})"
    ),
    "please": "해{do_it}|부탁[가-힣]*|요청[가-힣]*|좀{end}|플리즈|해요?{end}|해 ?(놔|둬)[가-힣]*",
    # The endings that turn a sentence into the thing to be told: 사라고, 있다고, 사는 거.
    "quoted": "([라다자]고|라구|하게|도록|않게|[먹잊]게|[는할] ?[거것걸]|[하내먹가사리기]기)[을를]?",
    "is": "이?(야|임|라서?|다)|입니다|이에요|예요|에요|인데",
    "denied": "{word}(안|못) ?[가-힣]*$|지 ?(않|못|말)[가-힣]*$",
    "unreal": (
        "((?<![되시라측화장정])(?<!늦으|끝나|나오)면|[다라]면|만약|만일|언젠가)"
        "(?![가-힣])(?! ?안|.*까지).*$|(로또|복권).*$"
    ),
    "someone_else": (
        "{word}(걔|쟤|그 ?사람|그분|친구|동생|형|누나|언니|오빠|엄마|아빠|[가-힣]{1,4}[님씨])(이|가|은|는|께서) "
    ),
    "habit": "보통|항상|맨날|평소|가끔|농담",
    # What a person says they will do without owing it to anyone.
    "no_task": (
        "{word}(잘|쉴|놀|뵐|볼|잘 ?먹겠|있을|기다릴|기대할|응원할)(게|겠|습)"
        "|(쉬어|놀아|{word}자|일어나|먹어)야|여기까지|이만|들어가|퇴근"
    ),
    "no_promise": (
        "(알|모르|좋|힘들|어렵|춥|덥|죽|미치|바쁘|늦|재밌|맛있|피곤하|뵙|(?<!야 )되|있|없|{word}오|쉬|시|{past})겠"
    ),
}

VOCABULARY = _WORDS | _FRAGMENTS
