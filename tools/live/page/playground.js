// The rest of the playground's page: the certificate, the reader's own table and the link.
import { fillMenu } from "./controls.js";

const MOST_BYTES = 1_000_000;
const TOO_LARGE = "The table is larger than 1 MB. Use fewer rows or columns.";

export const linkedState = () => location.hash.match(/^#state=(.*)/)?.[1];

// The result shows each new state.
export function extendPlayground(send) {
  const part = (name) => document.getElementById(`svm-${name}`);
  const menus = [...part("columns").querySelectorAll("select")];
  const say = (place, words, isProblem = false) => {
    part(place).textContent = words;
    part(place).classList.toggle("svm-problem", isProblem);
  };
  let text = ""; // the table that the column menus belong to

  function read(table) {
    if (table.length > MOST_BYTES) return say("table-news", TOO_LARGE, true);
    text = table;
    part("columns").hidden = true;
    send({ kind: "table", text });
  }

  async function open(file) {
    if (!file) return;
    if (file.size > MOST_BYTES) return say("table-news", TOO_LARGE, true);
    await file.text().then(read, () => say("table-news", `${file.name} could not be read.`, true));
  }

  part("use").onclick = () => read(part("text").value);
  part("file").onchange = async ({ target }) => {
    await open(target.files[0]);
    target.value = ""; // or the same file, once corrected, could not be chosen again
  };
  for (const type of ["dragover", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") open(event.dataTransfer.files[0]);
    });
  }
  part("columns").onchange = () => {
    const [across, up, label] = menus.map(({ selectedIndex }) => selectedIndex);
    send({ kind: "table", text, chosen: label ? [across, up, label - 1] : [across, up] });
  };
  part("share").onclick = () => send({ kind: "link" });
  addEventListener("hashchange", () => {
    const link = linkedState();
    if (link) send({ kind: "restore", link });
  });
  for (const form of document.querySelectorAll(".svm-form")) form.disabled = false;

  function showTable({ names, chosen: [across, up, label = -1], rows }) {
    fillMenu(menus[0], names, across);
    fillMenu(menus[1], names, up);
    fillMenu(menus[2], ["none (regression)", ...names], label + 1);
    part("columns").hidden = false;
    say("table-news", `Read ${rows} rows. The picture above shows the columns in these menus.`);
  }

  function showLink(link) {
    part("link").value = new URL(`#state=${link}`, location).href;
    part("link").select();
    navigator.clipboard?.writeText(part("link").value).then(
      () => say("link-news", "The link is copied."),
      () => {},
    );
  }

  return ({ certificate, table, link, problem, about }) => {
    // Python has escaped this HTML, and it holds no text of the reader's.
    part("certificate").innerHTML = certificate || "There is no fit, and so no certificate.";
    // A link that was made earlier no longer leads to what is shown.
    Object.assign(part("link"), { hidden: !link, value: "" });
    say("link-news", "");
    say("news", "");
    if (link) showLink(link);
    if (table) showTable(table);
    if (problem) say(about === "table" ? "table-news" : "news", problem, true);
  };
}
