// What style.css needs in order to fit tables and printed columns on a phone.
addEventListener("DOMContentLoaded", () => {
  for (const table of document.querySelectorAll("article table.table")) {
    const headings = [...table.querySelectorAll("thead th")];
    if (headings.length < 3) continue;
    table.classList.add("svm-cards");
    for (const cell of table.querySelectorAll("tbody td:not(:first-child):not(:empty)")) {
      const heading = Object.assign(document.createElement("span"), { className: "svm-heading" });
      heading.append(
        ...(headings[cell.cellIndex].firstElementChild?.cloneNode(true).childNodes ?? []),
      );
      cell.prepend(heading);
    }
  }
  for (const output of document.querySelectorAll(".cell_output pre")) {
    const lines = output.textContent.split("\n");
    const inColumns = lines.filter((line) => /\S {2,}\S/.test(line));
    if (inColumns.length > 1)
      output.style.setProperty("--letters", Math.max(...inColumns.map(({ length }) => length)));
  }
});
