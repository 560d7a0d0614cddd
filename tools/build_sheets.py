"""Write the student sheets in exercises/ from their sources."""

from pathlib import Path

from svmlearn.course.sheets import stock_sources
from svmlearn.course.sources import refuse_mistyped_markers

EXERCISES = Path(__file__).resolve().parents[1] / "exercises"

if __name__ == "__main__":
    for sheet in stock_sources():
        refuse_mistyped_markers(sheet.name, sheet.notebook)
        (EXERCISES / f"{sheet.name}.ipynb").write_bytes(sheet.for_students().to_bytes())
        print(f"{sheet.name}: {len(sheet.automatic)} checked tasks")
