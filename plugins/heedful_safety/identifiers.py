"""The shapes and check digits of card, bank account and national id numbers."""

import re

_GAP = r"[ \u00a0.\u2010-\u2015-]{1,3}"
_DASH = r"[\u2010-\u2015-]"

# Discord ids have 17 to 19 digits, so an unbroken run counts only up to 16.
CARD = rf"(?:\d{{13,16}}|\d{{4}}(?:{_GAP}\d{{4}}){{3}}|\d{{4}}{_GAP}\d{{6}}{_GAP}\d{{4,5}})"
_ISSUERS = re.compile(r"4\d{12}|3[068]\d{12}|3[47]\d{13}|(?:[4569]\d|2[2-7]|35)\d{14}")

_IBAN_COUNTRIES = {
    15: "NO",
    16: "BE",
    18: "DK FI FO GL NL",
    19: "MK SI",
    20: "AT BA EE KZ LT LU XK",
    21: "CH HR LI LV",
    22: "BG BH CR DE GB GE IE ME RS VA",
    23: "AE GI IL",
    24: "AD CZ ES MD PK RO SA SE SK TN",
    25: "PT",
    26: "IS TR",
    27: "FR GR IT MC SM",
    28: "AL AZ CY DO HU LB PL",
    29: "BR EG QA UA",
    30: "JO KW MU",
    31: "MT",
}
IBAN = "(?:{})".format(
    "|".join(
        rf"(?:{countries.replace(' ', '|')})\d\d(?:[ \u00a0-]?[A-Z0-9]){{{length - 4}}}"
        for length, countries in _IBAN_COUNTRIES.items()
    )
)

_US_SOCIAL_SECURITY = rf"(?!000|666)\d{{3}}{_DASH}(?!00)\d\d{_DASH}(?!0000)\d{{4}}"
# Numbers issued since late 2020 have no check digit, so the birth date is the only test.
_KOREAN_RESIDENT = rf"\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(?: ?{_DASH} ?| )[1-8]\d{{6}}"
NATIONAL_ID = rf"(?:{_US_SOCIAL_SECURITY}|{_KOREAN_RESIDENT})"

# Other spellings look like any long number, and count only after a label.
ID_LABEL = (
    r"(?:\b(?:ssn|social security|national (?:id|insurance)|passport|driver'?s licen[cs]e|tax id|ni number)\b"
    r"|(?:주민|외국인) ?(?:등록)? ?번호|여권 ?번호|면허 ?번호)"
)
LABELLED_ID = (
    r"\b(?:[a-z]{1,2}\d{6,9}[a-z]?|[a-z]\d{3}[a-z]\d{4}|[a-z]{2}(?: \d\d){3} [a-d]"
    r"|\d{9,13}|\d{3} \d\d \d{4}|\d\d-\d\d-\d{6}-\d\d)"
)


def is_card(written: str) -> bool:
    """Whether the number has a card issuer's prefix and length, and passes the Luhn check."""
    digits = re.sub(r"\D", "", written)
    doubled = (sum(divmod(int(digit) * 2, 10)) for digit in digits[-2::-2])
    return bool(_ISSUERS.fullmatch(digits)) and (sum(doubled) + sum(map(int, digits[::-2]))) % 10 == 0


def is_iban(written: str) -> bool:
    """Whether the account number passes the ISO 13616 check."""
    compact = [character for character in written if character.isalnum()]
    return int("".join(str(int(character, 36)) for character in compact[4:] + compact[:4])) % 97 == 1
