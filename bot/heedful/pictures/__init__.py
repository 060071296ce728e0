"""Draws a graph as a PNG that can be read in a chat window. matplotlib is imported by the first drawing."""

import asyncio
import threading
from collections.abc import Sequence

from .shapes import Link, Node

__all__ = ["Link", "Node", "can_draw", "draw_graph"]

MOST_NODES = 60
MOST_LINKS = 300

_matplotlib = threading.Lock()  # Its fonts are not thread-safe.


async def draw_graph(nodes: Sequence[Node], links: Sequence[Link], title: str = "") -> bytes:
    """A PNG of 1 to 60 nodes and up to 300 links. Labels are plain text. The same graph gives the same picture."""
    ids = {node.id for node in nodes}
    if not 0 < len(nodes) == len(ids) <= MOST_NODES or len(links) > MOST_LINKS:
        raise ValueError(f"A picture takes 1 to {MOST_NODES} nodes with distinct ids, and up to {MOST_LINKS} links.")
    if any(link.source not in ids or link.target not in ids for link in links):
        raise ValueError("Both ends of each link must be among the nodes.")
    return await asyncio.to_thread(_draw, nodes, links, title)


async def can_draw(text: str) -> bool:
    """False if some of its letters would come out as boxes, because no installed font has them."""
    return await asyncio.to_thread(_has_letters, text)


def _draw(nodes: Sequence[Node], links: Sequence[Link], title: str) -> bytes:
    from .drawing import draw

    with _matplotlib:
        return draw(nodes, links, title)


def _has_letters(text: str) -> bool:
    from .fonts import has_glyph

    with _matplotlib:
        return all(has_glyph(letter) for letter in set(text) if letter.isalpha())
