"""Finds the keys and tokens that are known by their shape, with the rules of detect-secrets and some that it lacks."""

import logging
import re
import warnings
from collections.abc import Iterator

from .values import API_KEY, Secret, could_be_key

LONGEST_CHECKED = 300
"""The library's patterns do not all take linear time, so they are shown one word at a time, and no more than this."""


def _library_patterns() -> list[re.Pattern[str]]:
    """Only its patterns are used: its scanner would send each key that it finds to the service, to verify it."""
    show_warning = warnings.showwarning
    from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class
    from detect_secrets.plugins.base import RegexBasedDetector

    if warnings.showwarning is not show_warning:  # Importing it diverts the whole process's warnings.
        logging.captureWarnings(False)
    detectors = get_mapping_from_secret_type_to_class().values()
    return [pattern for each in detectors if issubclass(each, RegexBasedDetector) for pattern in each().denylist]


_LIBRARY = _library_patterns()
_FURTHER_SHAPES = (
    r"sk-[\w-]{16,}+",  # Anthropic, OpenAI
    r"[sr]k_(?:live|test)_\w{10,}+|whsec_\w{16,}+",  # Stripe
    r"gh[pousr]_\w{20,}+|github_pat_\w{20,}+|gl(?:pat|rt|dt|ptt)-[\w-]{16,}+",
    r"(?:xox[abceoprs]|xapp)-[\w-]{10,}+",  # Slack
    r"AIza[\w-]{30,}+|ya29\.[\w.-]{20,}+|GOCSPX-[\w-]{20,}+",  # Google
    r"(?:bot)?\d{8,10}:AA[\w-]{30,}+",  # Telegram
    r"(?:hf|gsk|ntn|secret|lin_api|do[opr]_v1|shp(?:at|ca|pa|ss)|sbp|r8)_[A-Za-z0-9]{28,}+|dapi[0-9a-f]{32}",
    r"(?:pypi|xai|pplx|tskey|PMAK|NRAK|xkeysib)-[\w-]{27,}+|dckr_pat_[\w-]{20,}+|ATATT[\w=-]{30,}+|hvs\.[\w-]{24,}+",
    r"AGE-SECRET-KEY-1\w{50,}+",
    # The form that most new services choose: a short prefix, then a long run of capitals, small letters and digits.
    r"(?:[a-z]{2,10}_){1,2}(?=\w{0,40}\d\w{0,40}\d)(?=\w{0,40}[A-Z][a-z])[A-Za-z0-9]{30}[\w-]*+",
)
# ASCII, because Korean particles attach to a key without a space.
_FURTHER = re.compile(rf"(?<![A-Za-z0-9])(?<![A-Za-z0-9][_/-])(?:{'|'.join(_FURTHER_SHAPES)})", re.ASCII)
_LONG_WORD = re.compile(r"[A-Za-z0-9][\w.:+/=-]{15,}+", re.ASCII)
_PART = re.compile(r"[A-Za-z0-9](?:[\w.+/-]*[A-Za-z0-9_+/-])?(?:=={0,1}(?![\w=]))?", re.ASCII)
_BRANCH_NAME = re.compile(r"(?!sk-ant-|sk-proj-|xox|xapp)(?>(?:(?:[a-z]{1,12}|\d{1,5})(?:[-_]|$)){3,})")
_PEM_EDGE = r"[A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
# A key whose end was cut off is hidden to the end of the message.
_PEM = re.compile(rf"-----BEGIN {_PEM_EDGE}(?:.*?-----END {_PEM_EDGE}|.*)", re.DOTALL)
_HEADER = re.compile(r"(?:[Bb]earer|[Aa]uthorization: ?(?:Basic|Bot|[Tt]oken)) ([\w.~+/=-]{12,}+)", re.ASCII)


def find(text: str) -> Iterator[Secret]:
    yield from (Secret(*block.span(), "private key") for block in _PEM.finditer(text))
    yield from (Secret(*header.span(1), API_KEY) for header in _HEADER.finditer(text) if could_be_key(header[1]))
    for word in _LONG_WORD.finditer(text):
        for key in _FURTHER.finditer(text, *word.span()):
            if not _BRANCH_NAME.fullmatch(key[0]):
                yield Secret(*key.span(), API_KEY)
        for part in _PART.finditer(text, *word.span()):
            if could_be_key(start := part[0][:LONGEST_CHECKED]) and any(rule.match(start) for rule in _LIBRARY):
                yield Secret(*part.span(), API_KEY)
