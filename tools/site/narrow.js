// What style.css needs in order to fit tables and printed columns on a phone.
{
  const TALLEST_ROW = 70; // three lines, in pixels
  const MOST_LETTERS = 70; // A longer line would wrap even in the smallest type.
  const tables = () => document.querySelectorAll("article table.table:has(th:nth-child(3))");

  function repeatHeadings(table) {
    const headings = table.querySelectorAll("thead th");
    for (const cell of table.querySelectorAll("tbody td:not(:empty)")) {
      const words = headings[cell.cellIndex].firstElementChild?.cloneNode(true).childNodes;
      if (!words) continue;
      const heading = Object.assign(document.createElement("span"), { className: "svm-heading" });
      heading.append(...words);
      cell.prepend(heading);
    }
  }

  const fits = (table) =>
    table.scrollWidth <= table.parentElement.clientWidth &&
    [...table.querySelectorAll("th, td")].every((cell) => cell.offsetHeight <= TALLEST_ROW);

  // A table that does not fit is transposed. If that does not help, its rows become cards.
  function chooseLayouts() {
    for (const table of tables()) {
      table.classList.remove("svm-transposed", "svm-cards");
      if (fits(table)) continue;
      table.style.setProperty("--columns", table.rows[0].cells.length);
      table.classList.add("svm-transposed");
      if (!fits(table)) table.classList.replace("svm-transposed", "svm-cards");
    }
  }

  function measureColumns(output) {
    const inColumns = output.textContent.split("\n").filter((line) => /\S {2,}\S/.test(line));
    const letters = Math.max(...inColumns.map(({ length }) => length));
    if (inColumns.length > 1 && letters <= MOST_LETTERS)
      output.style.setProperty("--letters", letters);
  }

  addEventListener("DOMContentLoaded", () => {
    tables().forEach(repeatHeadings);
    document.querySelectorAll(".cell_output pre").forEach(measureColumns);
    chooseLayouts();
  });
  addEventListener("resize", chooseLayouts);
  addEventListener("toggle", chooseLayouts, { capture: true }); // A fold-out has opened.
  globalThis.afterFormulas = chooseLayouts;
}
