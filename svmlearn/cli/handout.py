"""Make a folder that students start with one command. It holds no solutions unless you ask.

examples:
  svmlearn handout week1 --only 1,2
  svmlearn handout week1-solved --only 1,2 --solutions
  svmlearn handout week5 --sources my-sheets --only 9
"""

import argparse
from pathlib import Path


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="a new folder")
    parser.add_argument("--only", metavar="SHEETS", help="sheet numbers or names, such as 1,2")
    parser.add_argument("--solutions", action="store_true", help="add the worked solutions")
    parser.add_argument("--sources", metavar="DIR", type=Path, help="add sheets of your own")


def run(options: argparse.Namespace) -> int:
    from svmlearn.course.handout import make_handout  # Imported here because nbformat is slow.

    only = options.only.split(",") if options.only else ()
    sheets = make_handout(
        options.folder, only=only, solutions=options.solutions, sources=options.sources
    )
    solved = "WITH solutions" if options.solutions else "without solutions"
    names = ", ".join(sheet.name for sheet in sheets)
    print(f"Wrote {names}, {solved}, to {options.folder.resolve()}")
    return 0
