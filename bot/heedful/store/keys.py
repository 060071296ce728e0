"""Identifiers that reveal nothing."""

import hashlib
import json


def digest(*parts: str | float | None) -> str:
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=16).hexdigest()
