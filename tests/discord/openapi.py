"""Checks requests against Discord's OpenAPI file (discord/discord-api-spec), if DISCORD_OPENAPI gives its path."""

import json
import os
import re
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

SPECIFICATION = os.environ.get("DISCORD_OPENAPI")
_checked = set()


def check_request(method, path, body, query=()):
    if not SPECIFICATION:
        return
    # A route with a fixed word, such as /users/@me, goes before one with a parameter in its place.
    routes = sorted((route for route in _specification()["paths"] if _pattern(route).fullmatch(path)), key=_generality)
    assert routes, f"Discord has no {path}"
    operation = _specification()["paths"][routes[0]].get(method.lower())
    assert operation, f"Discord has no {method} {routes[0]}"
    known = {parameter["name"] for parameter in operation.get("parameters", ())}
    assert set(query) <= known, f"{method} {routes[0]} takes only {known}, not {set(query)}"
    request = (method, routes[0], json.dumps(body))
    if body is not None and request not in _checked:
        schema = operation["requestBody"]["content"]["application/json"]["schema"]
        validator = Draft202012Validator({**schema, "components": _specification()["components"]})
        error = best_match(validator.iter_errors(_with_ids_as_text(body)))
        assert error is None, f"{method} {routes[0]}: {error.json_path}: {error.message}"
        _checked.add(request)


@cache
def _specification():
    return json.loads(Path(SPECIFICATION).read_text("utf-8"))


@cache
def _pattern(route):
    return re.compile(re.sub(r"\{\w+\}", "[^/]+", route))


def _generality(route):
    return route.count("{")


def _with_ids_as_text(value, key=""):
    """discord.py sends ids as numbers, which Discord accepts although its specification says strings."""
    if isinstance(value, dict):
        return {name: _with_ids_as_text(inner, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [_with_ids_as_text(inner, key) for inner in value]
    return str(value) if isinstance(value, int) and (key.endswith("_id") or key in ("id", "users", "roles")) else value
