"""A scripted Claude behind the real SDK, so that tests can assert on the requests that it would have been sent."""

import inspect
import json
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from itertools import count
from typing import Any

import httpx2

Request = dict[str, Any]
Responder = Callable[[Request], str | Awaitable[str]]


class ScriptedModel:
    """Answers from the script in order, and then with `otherwise`."""

    def __init__(self, otherwise: Responder = lambda _request: "OK.") -> None:
        self.otherwise = otherwise
        self.requests: list[Request] = []
        self._script: deque[httpx2.Response] = deque()
        self._tool_ids = count(1)

    @property
    def last_prompt(self) -> str:
        """The messages of the last request, as one text to search."""
        return json.dumps(self.requests[-1]["messages"], ensure_ascii=False)

    def says(self, text: str, stop_reason: str | None = "end_turn") -> None:
        """With no stop reason, the stream ends early."""
        self._script.append(_stream([{"type": "text", "text": text}], stop_reason))

    def calls(self, tool: str, /, **arguments: Any) -> None:
        self.calls_together((tool, arguments))

    def calls_together(self, *calls: tuple[str, dict[str, Any]], stop_reason: str = "tool_use") -> None:
        blocks = [
            {"type": "tool_use", "id": f"toolu_{next(self._tool_ids)}", "name": name, "input": arguments}
            for name, arguments in calls
        ]
        self._script.append(_stream(blocks, stop_reason))

    def fails(self, status: int = 500) -> None:
        body = {"type": "error", "error": {"type": "api_error", "message": "scripted"}}
        self._script.append(httpx2.Response(status, json=body, headers={"x-should-retry": "false"}))

    def http_client(self) -> httpx2.AsyncClient:
        return httpx2.AsyncClient(transport=httpx2.MockTransport(self._answer), trust_env=False)

    async def _answer(self, request: httpx2.Request) -> httpx2.Response:
        self.requests.append(body := json.loads(request.content))
        if self._script:
            return self._script.popleft()
        text = self.otherwise(body)
        return _stream([{"type": "text", "text": await text if inspect.isawaitable(text) else text}], "end_turn")


def _stream(blocks: list[dict[str, Any]], stop_reason: str | None) -> httpx2.Response:
    body = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in _events(blocks, stop_reason))
    return httpx2.Response(200, text=body, headers={"content-type": "text/event-stream"})


def _events(blocks: list[dict[str, Any]], stop_reason: str | None) -> Iterator[dict[str, Any]]:
    usage = {"input_tokens": 1000, "output_tokens": 0}
    start = {"id": "msg_1", "type": "message", "role": "assistant", "model": "scripted", "content": [], "usage": usage}
    yield {"type": "message_start", "message": start}
    for index, block in enumerate(blocks):
        if block["type"] == "text":
            opening, delta = {**block, "text": ""}, {"type": "text_delta", "text": block["text"]}
        else:
            opening, delta = (
                {**block, "input": {}},
                {"type": "input_json_delta", "partial_json": json.dumps(block["input"])},
            )
        yield {"type": "content_block_start", "index": index, "content_block": opening}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    if stop_reason:
        yield {"type": "message_delta", "delta": {"stop_reason": stop_reason}, "usage": {"output_tokens": 100}}
        yield {"type": "message_stop"}
