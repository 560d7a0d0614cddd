// What style.css needs in order to fit tables and printed columns on a phone.
{
  const TALLEST_ROW = 70; // three lines, in pixels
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

  // A table that is too wide, or whose cells are squeezed, becomes cards.
  function chooseCards() {
    for (const table of tables()) {
      table.classList.remove("svm-cards");
      const squeezed = [...table.rows].some((row) => row.offsetHeight > TALLEST_ROW);
      const tooWide = table.scrollWidth > table.parentElement.clientWidth;
      table.classList.toggle("svm-cards", squeezed || tooWide);
    }
  }

  function measureColumns(output) {
    const inColumns = output.textContent.split("\n").filter((line) => /\S {2,}\S/.test(line));
    if (inColumns.length > 1)
      output.style.setProperty("--letters", Math.max(...inColumns.map(({ length }) => length)));
  }

  addEventListener("DOMContentLoaded", () => {
    tables().forEach(repeatHeadings);
    document.querySelectorAll(".cell_output pre").forEach(measureColumns);
    chooseCards();
  });
  addEventListener("resize", chooseCards);
  addEventListener("toggle", chooseCards, { capture: true }); // A fold-out has opened.
  globalThis.afterFormulas = chooseCards;
}
