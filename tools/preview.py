"""Serve the built web edition to this computer only, and open it in a browser."""

import argparse
import sys
import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from tools.web_assets import SITE


class Files(SimpleHTTPRequestHandler):
    # A browser refuses these under another type, and Python would ask the system for their types.
    extensions_map = {  # noqa: RUF012
        **dict.fromkeys([".js", ".mjs"], "text/javascript"),
        ".wasm": "application/wasm",
        ".css": "text/css",
    }

    def log_message(self, *_: Any) -> None:
        """A line for each of a page's files would bury the address."""


def server_for(folder: Path, port: int = 0, handler: type[Files] = Files) -> ThreadingHTTPServer:
    """Port 0 takes any free port."""
    return ThreadingHTTPServer(("127.0.0.1", port), partial(handler, directory=str(folder)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=SITE)
    parser.add_argument("--port", type=int, default=0, help="by default, any free port")
    parser.add_argument("--no-browser", action="store_true")
    options = parser.parse_args()
    if not (options.folder / "index.html").exists():
        sys.exit(f"{options.folder} has no index.html. Build it with: python -m tools.build_site")
    try:
        server = server_for(options.folder, options.port)
    except (OSError, OverflowError) as cause:
        sys.exit(f"Port {options.port} cannot be used: {cause}")
    address = f"http://127.0.0.1:{server.server_port}/"
    print(f"The web edition is at {address}. Press Ctrl-C to stop.", flush=True)
    if not options.no_browser:
        webbrowser.open(address)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main()
