"""The first cell of every graded notebook. It runs in the student's kernel."""

import io
import sys
from typing import Any

from IPython.core.getipython import get_ipython


def _limit_output(most_characters: int = 20_000) -> None:
    """Drop what a cell prints or displays beyond the limit. Chatter alone should cost no points."""
    shell: Any = get_ipython()
    spent, publish = [0], shell.display_pub.publish

    def limited(send: Any) -> Any:
        def guarded(*arguments: Any, **options: Any) -> Any:
            size, before = sum(len(str(part)) for part in (*arguments, *options.values())), spent[0]
            spent[0] += size
            if spent[0] <= most_characters:
                return send(*arguments, **options)
            if before <= most_characters:
                publish({"text/plain": "Further output was dropped."}, {"output_cut": True})
            return size

        return guarded

    # New streams, because IPython undoes any change to the old ones when this cell ends.
    for name in ("stdout", "stderr"):
        stream: Any = io.StringIO()
        stream.write = limited(getattr(sys, name).write)
        setattr(sys, name, stream)
    shell.display_pub.publish = limited(publish)
    shell.events.register("pre_run_cell", lambda _: spent.__setitem__(0, 0))
    # The kernel's own exit() would end it during the next cell, which would get the blame.
    shell.user_ns.update(exit=sys.exit, quit=sys.exit)


if __name__ == "__main__":
    _limit_output()
