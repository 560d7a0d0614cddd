"""The `svmlearn` command. Each sub-command is a module with `declare` and `run`."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version

from svmlearn.cli import figures, grade, handout, lab, verify
from svmlearn.errors import SVMError

COMMANDS = {"lab": lab, "verify": verify, "handout": handout, "grade": grade, "figures": figures}
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # A folder's name may not fit the encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    options = _parse(list(sys.argv[1:] if arguments is None else arguments))
    try:
        return int(COMMANDS[options.command].run(options))
    except (SVMError, OSError) as error:
        print(f"svmlearn {options.command}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser("svmlearn", description="A course on support vector machines.")
    parser.add_argument("--version", action="version", version=f"svmlearn {version('svmlearn')}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in COMMANDS.items():
        summary, _, examples = (module.__doc__ or "").partition("\n\n")
        command = commands.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=examples,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.declare(command)
    # argparse would take the first word after `--` for lab's optional DIR.
    if arguments[:1] == ["lab"] and "--" in arguments:
        split = arguments.index("--")
        options = parser.parse_args(arguments[:split])
        options.jupyter = arguments[split + 1 :]
        return options
    return parser.parse_args(arguments)
