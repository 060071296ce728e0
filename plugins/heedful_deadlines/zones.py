"""Finds a time zone from what people call it: its IANA name, a city, a country, an abbreviation or an offset."""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from importlib.resources import files

from heedful import UserError, did_you_mean, in_quotes, zone_names

MAX_SUGGESTIONS = 25

# Large places that no zone is named after, and abbreviations as people mean them: "EST" in July is New York's time.
_ALSO_CALLED = {
    "America/Los_Angeles": "pt, pst, pdt, pacific, san francisco, sf, la, seattle, san diego, portland, california",
    "America/Denver": "mt, mst, mdt, mountain, salt lake city",
    "America/Chicago": "ct, cst, cdt, central, austin, dallas, houston, minneapolis, texas",
    "America/New_York": "et, est, edt, eastern, nyc, new york city, boston, atlanta, miami, philadelphia, 뉴욕",
    "America/Toronto": "ottawa",
    "America/Sao_Paulo": "rio, rio de janeiro, brasilia",
    "Europe/London": "uk, united kingdom, england, scotland, bst, manchester, edinburgh, 런던",
    "Europe/Berlin": "cet, cest, germany, munich, hamburg, frankfurt, cologne, 베를린",
    "Europe/Madrid": "spain, barcelona",
    "Europe/Lisbon": "portugal, porto",
    "Europe/Rome": "milan",
    "Europe/Zurich": "geneva",
    "Africa/Johannesburg": "cape town",
    "Asia/Jerusalem": "tel aviv",
    "Asia/Kolkata": "ist, mumbai, delhi, new delhi, bangalore, bengaluru, chennai, hyderabad, pune",
    "Asia/Shanghai": "china, beijing, shenzhen, guangzhou",
    "Asia/Ho_Chi_Minh": "hanoi",
    "Asia/Seoul": "kst, korea, south korea, busan, 서울, 부산, 한국, 대한민국",
    "Asia/Tokyo": "jst, osaka, kyoto, 도쿄, 일본",
    "Australia/Sydney": "aest, aedt",
    "Pacific/Auckland": "new zealand, wellington",
    "UTC": "gmt",
}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(\d{1,2})(?::?00)?")


def find_zone(typed: str) -> str:
    wanted, known = _plain(typed), _known_names()
    if offset := _OFFSET.fullmatch(typed.strip().casefold()):
        # POSIX counts westwards, so UTC+9 is Etc/GMT-9.
        wanted = _plain(f"etc/gmt{'-' if offset[1] == '+' else '+'}{int(offset[2])}")
    if zone := known.get(wanted) or known.get(wanted.removesuffix(" time")) or known.get(wanted.partition(",")[0]):
        return zone
    hint = did_you_mean(wanted, known) or " Name a large city near you, or a zone such as Europe/Berlin."
    raise UserError(f"I don't know a time zone called {in_quotes(typed, 40)}.{hint}")


def suggest_zones(typed: str) -> list[str]:
    wanted = _plain(typed)
    matches = sorted((name for name in _known_names() if wanted in name), key=lambda name: not name.startswith(wanted))
    return list(dict.fromkeys(_known_names()[name] for name in matches))[:MAX_SUGGESTIONS]


@cache
def _known_names() -> dict[str, str]:
    """Where two zones share a name, the first source here wins."""
    in_country = defaultdict(list)
    for country, _, zone, *_ in _tzdata("zone.tab"):
        in_country[country].append(zone)
    current = [zone for zones in in_country.values() for zone in zones]
    names = [
        *((name, zone) for zone, listed in _ALSO_CALLED.items() for name in listed.split(", ")),
        *((name, in_country[code][0]) for code, name in _tzdata("iso3166.tab") if len(in_country[code]) == 1),
        *((zone.rpartition("/")[2], zone) for zone in current),
        *zone_names().items(),
        *((zone.rpartition("/")[2], zone) for zone in zone_names().values() if not zone.startswith("Etc/")),
    ]
    known: dict[str, str] = {}
    for name, zone in names:
        known.setdefault(_plain(name), zone)
    return known


def _tzdata(table: str) -> list[list[str]]:
    lines = files("tzdata.zoneinfo").joinpath(table).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def _plain(name: str) -> str:
    letters = (letter for letter in unicodedata.normalize("NFD", name) if not unicodedata.combining(letter))
    return " ".join(unicodedata.normalize("NFC", "".join(letters)).casefold().replace("_", " ").split())
