"""Export the lecture figures, with an index of their captions.

examples:
  svmlearn figures
  svmlearn figures slides --format pdf --projector
  svmlearn figures --only 05,13 --format png
"""

import argparse
from pathlib import Path

from svmlearn.cli.file_options import path


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=path,
        default=Path("figures"),
        help="where to write them (default: figures)",
    )
    parser.add_argument("--format", choices=["svg", "pdf", "png"], default="svg")
    parser.add_argument("--projector", action="store_true", help="larger text and heavier lines")
    parser.add_argument("--only", metavar="LESSONS", help="lesson numbers, such as 4,5")


def run(options: argparse.Namespace) -> int:
    import svmlearn.course.figures as figures  # Imported here because it loads Matplotlib.

    chosen = figures.of_lessons(options.only.split(",")) if options.only else figures.FIGURES
    figures.export(chosen, options.folder, options.format, projector=options.projector)
    print(f"Wrote {len(chosen)} figures and {figures.INDEX} to {options.folder.resolve()}")
    return 0
