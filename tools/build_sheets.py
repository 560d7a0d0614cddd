"""Write the student sheets in exercises/ from their sources."""

from dataclasses import replace
from pathlib import Path

from svmlearn.course.sheets import read_sources
from svmlearn.course.sources import refuse_mistyped_markers

EXERCISES = Path(__file__).resolve().parents[1] / "exercises"

if __name__ == "__main__":
    for sheet in read_sources(EXERCISES / "source"):
        refuse_mistyped_markers(sheet.name, sheet.notebook)
        stock = replace(sheet, identity=sheet.identity and replace(sheet.identity, own=False))
        (EXERCISES / f"{sheet.name}.ipynb").write_bytes(stock.for_students().to_bytes())
        print(f"{sheet.name}: {len(sheet.automatic)} checked tasks")
