"""Make a folder that students start with one command. It holds no solutions unless you ask.

examples:
  svmlearn handout week1 --only 1,2 --lessons 0,1,2,3
  svmlearn handout week1-solved --only 1,2 --solutions
  svmlearn handout week5 --sources my-sheets --only 9 --gradescope
"""

import argparse
from pathlib import Path

from svmlearn.cli.file_options import path
from svmlearn.errors import InputError


def declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="DIR", type=path, help="a new folder")
    add("--only", metavar="SHEETS", help="sheet numbers or names, such as 1,2")
    add("--lessons", metavar="LESSONS", help="lesson numbers or names, or none (default: all)")
    add("--solutions", action="store_true", help="add the worked solutions")
    add("--sources", metavar="DIR", type=path, help="add your own sheets, lessons and files")
    add("--gradescope", action="store_true", help="also write autograder.zip, beside DIR")
    add("--due", metavar="SHEETS", help="the sheets that the autograder scores (default: all)")
    add("--repack", action="store_true", help="after editing a finished DIR, update its wheel")


def run(options: argparse.Namespace) -> int:
    # Imported here because nbformat is slow.
    from svmlearn.course.handout import gather, repack, write_handout
    from svmlearn.course.numbering import choose
    from svmlearn.course.platforms import autograder
    from svmlearn.course.saving import save

    folder = options.folder.resolve()
    if options.repack:
        if any(getattr(options, name) for name in ("only", "lessons", "sources", "gradescope")):
            raise InputError("--repack takes the folder as it is, and no other option.")
        repack(folder)
        print(f"The wheel now holds just what {folder} does.")
        return 0
    if options.due and not options.gradescope:
        raise InputError("--due chooses the autograder's sheets, so it needs --gradescope.")
    lessons = {None: None, "none": []}.get(options.lessons, _listed(options.lessons))
    handout = gather(
        only=_listed(options.only),
        solutions=options.solutions,
        sources=options.sources,
        lessons=lessons,
    )
    names = choose([sheet.name for sheet in handout.sheets], _listed(options.due))
    due = [sheet for sheet in handout.sheets if sheet.name in names]
    beside = folder.with_name("autograder.zip")
    grader = autograder.pack(due, options.sources, beside) if options.gradescope else b""
    write_handout(folder, handout)

    solved = "WITH solutions" if options.solutions else "without solutions"
    print(f"Wrote {', '.join(sheet.name for sheet in handout.sheets)}, {solved}, to {folder}")
    shown = [Path(name) for name in handout.files if name.startswith("notebooks/")]
    print("Lessons:", ", ".join(p.stem for p in shown if p.suffix == ".ipynb") or "none")
    for name in handout.own:
        print(f"Added {name}")
    for name, reason in handout.left_out.items():
        print(f"Left out {name}: {reason}.")
    print("The wheel holds a copy of these files. If you edit or delete any, run --repack.")
    if grader:
        save(beside, grader)
        points = sum(task.points for sheet in due for task in sheet.automatic)
        print(f"Wrote {beside}, which gives up to {points:g} points. It is not for students.")
    return 0


def _listed(text: str | None) -> list[str]:
    return text.split(",") if text else []
