"""Markdown as Slack's rich text, where words are data: unlike in mrkdwn, none can become a ping or a link."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode as Node

from .manifest import Json

MAX_INDENT = 8
DATE_FORMAT = "{date_short_pretty} {time}"
_TIME = re.compile(r"<t:(\d{1,11}):f>")
_BRACKETED = r"\([^\s<>()]{0,200}\)"
_WEB_ADDRESS = re.compile(rf"(https?://(?:[^\s<>()“”\"]|{_BRACKETED})*(?:[\w/=#-]|{_BRACKETED}))")
_STYLES = {"strong": "bold", "em": "italic", "s": "strike"}
_LISTS = {"bullet_list": "bullet", "ordered_list": "ordered"}
_CODE = ("fence", "code_block")
Styles = frozenset[str]


def _read_time(state: StateInline, silent: bool) -> bool:
    if not (found := _TIME.match(state.src, state.pos)):
        return False
    if not silent:
        state.push("time", "", 0).content = found[1]
    state.pos = found.end()
    return True


_PARSER = (
    MarkdownIt("commonmark", {"html": False}).enable(["strikethrough", "table"]).disable(["lheading", "reference"])
)
_PARSER.inline.ruler.before("autolink", "time", _read_time)


@dataclass(frozen=True, slots=True)
class RichText:
    spell_time: Callable[[datetime], str]
    """For notifications and old clients, which cannot show a time in the reader's zone themselves."""
    own_host: str | None = None
    """Links to anywhere else show where they lead."""

    def parts(self, markdown: str) -> list[Json]:
        """The elements of a `rich_text` block."""
        parts: list[Json] = []
        previous: Node | None = None
        for node in Node(_PARSER.parse(markdown)).children:
            for position, part in enumerate(part for part in self._block(node, 0) if part["elements"]):
                if parts and parts[-1]["type"] == part["type"] == "rich_text_section":
                    parts[-1]["elements"] += [_text("\n\n"), *part["elements"]]
                    continue
                if position == 0 and previous and previous.type in _LISTS and part["type"] == "rich_text_section":
                    part["elements"].insert(0, _text("\n"))
                parts.append(part)
            previous = node
        return parts

    def _block(self, node: Node, depth: int) -> Iterator[Json]:
        if node.type in _LISTS:
            yield from self._list(node, depth)
        elif node.type in _CODE:
            yield _part("preformatted", [_text(code)] if (code := node.content.rstrip("\n")) else [])
        elif node.type == "table":
            yield _part("preformatted", [_text(self._table(node))])
        else:
            yield _part("quote" if node.type == "blockquote" else "section", self._flattened(node))

    def _list(self, node: Node, depth: int) -> Iterator[Json]:
        """Slack's lists do not nest: a list is cut where an item holds more, and carries on from an offset."""
        shape: Json = {"style": _LISTS[node.type], "indent": min(depth, MAX_INDENT)}
        run: Json | None = None
        for number, item in enumerate(node.children, max(int(node.attrs.get("start", 1)) - 1, 0)):
            opening = [child for child in item.children[:1] if child.type in ("paragraph", "heading")]
            line = _part("section", [text for child in opening for text in self._flattened(child)] or [_text(" ")])
            if run is None:
                run = _part("list", []) | shape | ({"offset": number} if node.type == "ordered_list" else {})
            run["elements"].append(line)
            if rest := item.children[len(opening) :]:
                yield run
                run = None
                for child in rest:
                    yield from self._block(child, depth + 1)
        if run:
            yield run

    def _table(self, node: Node) -> str:
        rows = [[words(self._flattened(cell)) for cell in row.children] for row in node.walk() if row.type == "tr"]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

    def _flattened(self, node: Node) -> list[Json]:
        """A block's content as one run of text, which is all that a quote or a list item can hold."""
        if node.type == "inline":
            return list(
                self._inline(node, frozenset({"bold"} if node.parent and node.parent.type == "heading" else ()))
            )
        if node.type in _CODE:
            return [_text(node.content.rstrip("\n") or " ", frozenset({"code"}))]
        if node.type == "hr":
            return [_text("———")]
        runs = [_text(f"{node.info}. " if node.info else "• ")] if node.type == "list_item" else []
        for position, child in enumerate(node.children):
            runs += [_text("\n")] * (position > 0) + self._flattened(child)
        return runs

    def _inline(self, parent: Node, styles: Styles) -> Iterator[Json]:
        for node in parent.children:
            match node.type:
                case "strong" | "em" | "s":
                    yield from self._inline(node, styles | {_STYLES[node.type]})
                case "softbreak" | "hardbreak":
                    yield _text("\n")
                case "code_inline":
                    yield _text(node.content, styles | {"code"})
                case "link" | "image":
                    yield from self._link(node, styles)
                case "time":
                    spelled = self.spell_time(datetime.fromtimestamp(int(node.content), UTC))
                    yield {"type": "date", "timestamp": int(node.content), "format": DATE_FORMAT, "fallback": spelled}
                case _:
                    for position, piece in enumerate(_WEB_ADDRESS.split(node.content)):
                        if piece:
                            yield _text(piece, styles) | ({"type": "link", "url": piece} if position % 2 else {})

    def _link(self, node: Node, styles: Styles) -> Iterator[Json]:
        url = str(node.attrs.get("href") or node.attrs.get("src") or "")
        label = words(list(self._inline(node, styles))) or url
        if not (host := _web_host(url)):
            yield _text(label or " ", styles)
            return
        yield _text(label, styles) | {"type": "link", "url": url}
        if host != self.own_host and label != url:
            yield _text(f" ({host})")


def words(elements: list[Json]) -> str:
    """What rich text says, without its formatting."""
    return "".join(_words(element) for element in elements).strip()


def _words(element: Json) -> str:
    if element["type"] == "rich_text_list":
        marks = (f"{n}." if "offset" in element else "•" for n in range(element.get("offset", 0) + 1, 1 << 31))
        return "".join(f"{mark} {_words(item)}" for item, mark in zip(element["elements"], marks, strict=False))
    if "elements" in element:
        return "".join(map(_words, element["elements"])) + "\n"
    return str(element.get("text") or element.get("fallback", ""))


def _web_host(url: str) -> str | None:
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    return parts.hostname if parts.scheme in ("http", "https") else None


def _part(kind: str, elements: list[Json]) -> Json:
    return {"type": f"rich_text_{kind}", "elements": elements}


def _text(text: str, styles: Styles = frozenset()) -> Json:
    return {"type": "text", "text": text} | ({"style": dict.fromkeys(sorted(styles), True)} if styles else {})
