"""What the server of `svmlearn lab` passes from a kernel to the browser."""

import asyncio

import pytest
from jupyter_client.session import Session
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

from svmlearn.course import connection


@pytest.mark.parametrize(
    ("cause", "slow", "expected"),
    [
        ("comm_msg", False, ["frame", "idle"]),
        ("comm_msg", True, ["busy", "frame", "idle"]),
        ("execute_request", False, ["busy", "frame", "idle"]),
    ],
)
def test_only_a_widgets_brief_busy_is_left_out(cause, slow, expected, monkeypatch):
    session, passed = Session(), []

    def forward(_, stream, parts):
        content = session.deserialize(session.feed_identities(parts)[1])["content"]
        passed.append(content.get("execution_state", "frame"))

    def publish(link, kind, **content):
        message = session.msg(kind, content, parent=session.msg(cause))
        link.handle_outgoing_message("iopub", [*session.serialize(message, b"topic"), b"buffer"])

    async def answer():
        link = connection.PromptConnection()
        publish(link, "status", execution_state="busy")
        if slow:
            await asyncio.sleep(0.02)
        publish(link, "comm_msg", data={})
        publish(link, "status", execution_state="idle")
        await asyncio.sleep(0.02)

    monkeypatch.setattr(ZMQChannelsWebsocketConnection, "handle_outgoing_message", forward)
    monkeypatch.setattr(connection, "BRIEF_SECONDS", 0.01)
    asyncio.run(answer())
    assert passed == expected
