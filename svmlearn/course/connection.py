"""The link between Jupyter's server and the browser, tuned for a slider that is being dragged."""

import asyncio
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

BRIEF_SECONDS = 0.5


class PromptConnection(ZMQChannelsWebsocketConnection):
    _held: asyncio.TimerHandle | None = None

    def connect(self) -> Any:
        """A kernel answers in several small messages. By default TCP keeps the later ones until
        the first is acknowledged, which takes 40 ms on Linux."""
        self.websocket_handler.set_nodelay(True)
        return super().connect()

    def handle_outgoing_message(self, stream: Any, outgoing_msg: list[Any]) -> None:
        """JupyterLab redraws its toolbar, status bar and icon whenever the kernel turns busy or
        idle, which costs more than a frame. So a widget's "busy" is passed on only if it lasts."""
        forward = super().handle_outgoing_message
        _, (_, header, cause, _, content, *_) = self.session.feed_identities(outgoing_msg)
        read = self.session.unpack
        if read(header).get("msg_type") == "status":
            if self._held is not None:
                self._held.cancel()
            busy = read(content).get("execution_state") == "busy"
            if busy and read(cause).get("msg_type") == "comm_msg":
                later = asyncio.get_running_loop().call_later
                self._held = later(BRIEF_SECONDS, forward, stream, outgoing_msg)
                return
        forward(stream, outgoing_msg)
