"""Makes docs/reference/api.md from the code's signatures and docstrings: `python -m tests.docs.api_reference`."""

import re

import griffe

import heedful
from tests.docs.pages import ROOT

PAGE = ROOT / "docs/reference/api.md"
INTRODUCTION = """\
# Reference: the Python API

Every hook and public name, with its signature. The [plugin API](../plugin-api.md) explains how they fit together.
This page is generated from the code by `uv run python -m tests.docs.api_reference`, so edit the docstrings instead."""

FOR_THE_CORE = {
    "Agent": {"runtime", "catalog", "hooks", "due", "sweep", "start_plugins", "replace_plugins"},
    "Context": {"for_plugin"},
    "Database": {"__init__", "listeners", "reserve", "reserve_all", "empty_log"},
    "ScopedGoals": {"hand_over"},
    "Turn": {"begin", "for_place", "caller", "parcel"},
}
"""Members that only the core uses, though their names do not say so."""
UNEXPORTED = [
    "chat.events.BaseEvent",
    "plugins.declarations.Declaration",
    "api.model.AskOptions",
    "api.goals.GoalFilter",
    "goals.goal.GoalChanges",
    "recurrence.definition.Definition",
    "store.preferences.ProfileChanges",
]
"""Never imported by a plugin, but they hold the fields and keywords of what is."""
_PREFIXES = {"asynccontextmanager": "async with ", "contextmanager": "with ", "classmethod": "classmethod "}
_CORE_TYPES = re.compile(r"\b(Connection|ColumnElement|Row|Runtime)\b")
_STAR = {griffe.ParameterKind.var_positional: "*", griffe.ParameterKind.var_keyword: "**"}


def reference():
    package = griffe.load("heedful", search_paths=[ROOT / "bot"], allow_inspection=False)
    names = {name: package[name].final_target for name in sorted(heedful.__all__, key=lambda n: (n.lower(), n))}
    context = names.pop("Context")
    sections = {
        "Hooks": [_entry(name, hook) for name, hook in package["hookspecs"].members.items() if _is_hook(name)],
        "The context": [_entry("Context", context), *_parts_of(context)],
        "`heedful`": [_entry(name, target) for name, target in names.items()],
        "`heedful.reading`": _exports(package["reading"]),
        "`heedful.testing`": _exports(package["testing"]),
        "`heedful.testing.fixtures`": [
            _entry(name, member) for name, member in package["testing.fixtures"].members.items() if _is_own(member)
        ],
    }
    sections["Base classes and keyword arguments"] = [_entry(package[path].name, package[path]) for path in UNEXPORTED]
    blocks = [block for title, entries in sections.items() for block in (f"## {title}", *entries)]
    return "\n\n".join([INTRODUCTION, *blocks]) + "\n"


def _is_hook(name):
    return name.startswith("heedful_")


def _is_own(member):
    return not member.is_alias and member.is_function


def _exports(module):
    return [_entry(name, module[name].final_target) for name in sorted(module.exports, key=str.lower)]


def _parts_of(context):
    """`ctx.goals`, `ctx.memory` and the like, whose classes are never imported by name."""
    return [
        _entry(f"ctx.{name}", context.parent[str(member.annotation)].final_target, is_made_by_hand=False)
        for name, member in context.members.items()
        if member.is_attribute and str(member.annotation).startswith("Scoped")
    ]


def _entry(name, target, *, is_made_by_hand=True):
    if not target.is_class:
        return "\n\n".join(filter(None, [f"### `{name}`", f"`{_signature(name, target)}`", _docstring(target)]))
    bases = ", ".join(f"`{base}`" for base in target.bases)
    members = [
        f"- `{_signature(member_name, member)}`" + (f": {' '.join(text.split())}" if text else "")
        for member_name, member in target.members.items()
        if _is_shown(target, member_name, is_made_by_hand)
        for text in [_docstring(member)]
    ]
    parts = [f"### `{name}`", _docstring(target), bases and f"Based on {bases}.", "\n".join(members)]
    return "\n\n".join(filter(None, parts))


def _is_shown(owner, name, is_made_by_hand):
    member = owner.members[name]
    if name == "__init__":  # A dataclass's arguments are its fields, which are listed anyway.
        is_public = is_made_by_hand and "dataclass" not in owner.labels
    else:
        is_public = name == "__call__" or not name.startswith("_")
    is_internal = name in FOR_THE_CORE.get(owner.name, ()) or name == "model_config"
    return is_public and not is_internal and not _CORE_TYPES.search(_signature(name, member))


def _signature(name, target):
    if target.is_function:
        returns = f" -> {target.returns}" if target.returns and name != "__init__" else ""
        return f"{_prefix(target)}{name}({', '.join(_parameters(target))}){returns}"
    if target.is_class:
        return name
    value = f" = {target.value}" if target.value is not None and not _is_set_in_init(target) else ""
    return f"{name}{f': {target.annotation}' if target.annotation else ''}{value}"


def _prefix(function):
    marks = (_PREFIXES.get(str(decorator.value)) for decorator in function.decorators)
    return next(filter(None, marks), "async " if "async" in function.labels else "")


def _is_set_in_init(attribute):
    """Its value is then an expression of that method's, and no default."""
    init = attribute.parent.members.get("__init__")
    return bool(init and init.lineno and init.lineno <= attribute.lineno <= init.endlineno)


def _parameters(function):
    is_starred = False
    for parameter in function.parameters:
        if parameter.name in {"self", "cls"}:
            continue
        if parameter.kind is griffe.ParameterKind.keyword_only and not is_starred:
            yield "*"
        star = _STAR.get(parameter.kind, "")
        is_starred = is_starred or bool(star) or parameter.kind is griffe.ParameterKind.keyword_only
        annotation = f": {parameter.annotation}" if parameter.annotation else ""
        default = f" = {parameter.default}" if parameter.default is not None and not star else ""
        yield f"{star}{parameter.name}{annotation}{default}"


def _docstring(target):
    return target.docstring.value if target.docstring else ""


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
