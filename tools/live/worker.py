"""What `worker.js` calls: one message in and one answer out, both as JSON."""

import json
from typing import Any

from svmlearn import explorers
from svmlearn.explorers.interaction import Interaction
from tools.live.playground_session import PlaygroundSession
from tools.live.recordings import RECORDED, Replay
from tools.live.session import Session

_sessions: dict[int, Session] = {}


def answer(number: int, text: str) -> str:
    """`number` tells the explorers of a page apart."""
    message = json.loads(text)
    kind = message.pop("kind")
    if kind == "open":
        _sessions[number] = _open(**message)
    else:
        _sessions[number].receive(kind, **message)
    return json.dumps(_sessions[number].state(), ensure_ascii=False, separators=(",", ":"))


def _open(explorer: str, **options: Any) -> Session:
    if explorer == "Playground":
        return PlaygroundSession(options.get("link", ""))
    kind = getattr(explorers, explorer)
    return Session(
        Replay(kind, **options) if explorer in RECORDED else Interaction(kind(**options))
    )
