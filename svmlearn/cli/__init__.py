"""The `svmlearn` command. Each sub-command is a module with `declare` and `run`."""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from svmlearn.cli import figures, grade, handout, lab, marks, predict, train, verify
from svmlearn.errors import SVMError

COMMANDS = {
    "lab": lab,
    "verify": verify,
    "train": train,
    "predict": predict,
    "handout": handout,
    "grade": grade,
    "marks": marks,
    "figures": figures,
}
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # A folder's name may not fit the encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    options = _parse(list(sys.argv[1:] if arguments is None else arguments))

    def say(message: object, *_: object) -> None:
        lines = filter(None, map(str.strip, str(message).splitlines()))
        print(f"svmlearn {options.command}:", *lines, file=sys.stderr)

    try:
        with warnings.catch_warnings(action="default", category=UserWarning):
            warnings.showwarning = say  # type: ignore[assignment]
            return int(COMMANDS[options.command].run(options))
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        say(f"{error.filename}: {error.strerror}." if error.filename else error)
    except SVMError as error:
        for line in error.args:
            say(line)
    except KeyboardInterrupt:
        return INTERRUPTED
    return 1


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\nFor examples: {self.prog} --help\n")


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = _Parser("svmlearn", description="A course on support vector machines.")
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
