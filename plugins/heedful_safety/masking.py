"""Replace secrets and identifiers with a label that says what stood there.

Every pattern starts at a word's edge or a literal and repeats possessively or within a bound, so masking takes
linear time whatever the text.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from heedful_safety import identifiers, passwords


@dataclass(frozen=True)
class Rule:
    """One way to find one kind of secret. The pattern's last matching group is the part to hide."""

    kind: str
    pattern: re.Pattern[str]
    accepts: Callable[[str], bool]

    def spans(self, text: str) -> Iterator[tuple[int, int, str]]:
        for match in self.pattern.finditer(text):
            group = match.lastindex or 0
            if self.accepts(match[group]):
                yield *match.span(group), self.kind


def _rule(kind: str, pattern: str, accepts: Callable[[str], bool] = bool) -> Rule:
    # ASCII, because Korean particles attach to a key or number without a space.
    return Rule(kind, re.compile(pattern, re.ASCII | re.DOTALL), accepts)


def _not_a_name(token: str) -> bool:
    """Tell a generated key from a name that shares its prefix, such as the branch sk-fix-the-login-page."""
    return not re.fullmatch(r"(?!sk-ant-|sk-proj-|xox|xapp)(?:(?:[a-z]{1,12}|\d{1,5})(?:[-_]|$)){3,}+", token)


_SERVICE_KEYS = (
    r"sk-[\w-]{16,}+",  # Anthropic, OpenAI
    r"[sr]k_(?:live|test)_\w{10,}+|whsec_\w{16,}+",  # Stripe
    r"gh[pousr]_\w{20,}+|github_pat_\w{20,}+|gl(?:pat|rt|dt|ptt)-[\w-]{16,}+",
    r"(?:xox[abceoprs]|xapp)-[\w-]{10,}+",  # Slack
    r"[MNO][\w-]{22,27}\.[\w-]{6}\.[\w-]{27,}+",  # Discord
    r"(?:AKIA|ASIA)[A-Z0-9]{16}\b",  # AWS
    r"AIza[\w-]{30,}+|ya29\.[\w.-]{20,}+|GOCSPX-[\w-]{20,}+",  # Google
    r"eyJ[\w-]{8,1000}+\.[\w-]{8,}+\.[\w-]*+",  # JSON Web Token
    r"SG\.[\w-]{16,}+\.[\w-]{16,}+|SK[0-9a-f]{32}\b",  # SendGrid, Twilio
    r"(?:bot)?\d{8,10}:AA[\w-]{30,}+",  # Telegram
    r"(?:hf|npm|gsk|ntn|secret|lin_api|dop_v1|shpat|sbp|r8)_[A-Za-z0-9]{28,}+",
    r"(?:pypi|xai|pplx|tskey)-[\w-]{32,}+|dckr_pat_[\w-]{20,}+|ATATT[\w=-]{30,}+|hvs\.[\w-]{24,}+",
)
_PEM_EDGE = r"[A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
_WEBHOOKS = r"(?:hooks\.slack\.com/(?:services|workflows|triggers)|discord(?:app)?\.com/api/(?:v\d+/)?webhooks)/"
_NUMBER_STARTS = r"(?<![\w@#&/])(?<!\d[.-])"
_NUMBER_ENDS = r"(?!\w|[.-]\d)"
_LABEL_TO_NUMBER = r"[^\d\n.!?]{0,20}?"

_RULES = (
    # A key whose end was cut off is hidden to the end of the message.
    _rule("private key", rf"-----BEGIN {_PEM_EDGE}(?:.*?-----END {_PEM_EDGE}|.*)"),
    _rule("API key", rf"(?<![A-Za-z0-9])(?<![A-Za-z0-9][_-])(?:{'|'.join(_SERVICE_KEYS)})", _not_a_name),
    _rule("API key", rf"{_WEBHOOKS}([\w/-]{{16,}}+)"),
    _rule(
        "API key", r"(?:[Bb]earer|[Aa]uthorization: ?(?:Basic|Bot|[Tt]oken)) ([\w.~+/=-]{12,}+)", passwords.is_random
    ),
    _rule("API key", r"[?&](?:key|sig|auth|X-Amz-Signature)=([\w%.~+/=-]{16,}+)", passwords.is_random),
    _rule("password", r"://[^\s:/@]{0,100}+:([^\s/]{1,200})@(?=[\w\[])"),
    _rule("password", r"(?:비밀 ?번호|비번|패스워드)[는은] ([가-힣]{3,20}?)(?:입니다|이에요|예요|이야)"),
    _rule("card number", _NUMBER_STARTS + identifiers.CARD + _NUMBER_ENDS, identifiers.is_card),
    _rule("card code", r"(?i)\b(?:cvv|cvc)2?(?: code| 번호)?(?: is|[는은:=])? ?(\d{3,4})(?!\d)"),
    _rule("bank account", rf"(?i)\b(?=[a-z][a-z]\d\d){identifiers.IBAN}\b", identifiers.is_iban),
    _rule("ID number", _NUMBER_STARTS + identifiers.NATIONAL_ID + _NUMBER_ENDS),
    _rule("ID number", rf"(?i){identifiers.ID_LABEL}{_LABEL_TO_NUMBER}({identifiers.LABELLED_ID}){_NUMBER_ENDS}"),
)


def mask(text: str) -> str:
    """Hide every secret in the text. Where two overlap, one label covers both."""
    spans = [span for rule in _RULES for span in rule.spans(text)]
    spans += passwords.spans(text)
    pieces: list[str] = []
    position = 0
    for start, end, kind in sorted(spans, key=lambda span: span[0]):
        if start >= position:
            pieces += text[position:start], f"[{kind} hidden]"
        position = max(position, end)
    return "".join(pieces) + text[position:]
