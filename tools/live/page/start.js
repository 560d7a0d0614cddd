// The one script that a page loads. It is no module, because a browser loads none from a file:// address.
{
  const here = document.currentScript.src;
  const AS_FILES =
    "the page was opened as a file. The explorers need a web server, such as “python -m tools.preview”";

  function keepStill(box, cause) {
    const line = box.querySelector(".svm-status");
    line.textContent = `This is a still picture, because ${cause}.`;
    box.dataset.state = "still";
  }

  async function start() {
    const boxes = [...document.querySelectorAll(".svm-box")];
    for (const box of boxes) box.querySelector(".svm-status").textContent = "";
    if (!boxes.length || location.search.includes("print-pdf")) return;
    try {
      if (location.protocol === "file:") throw new Error(AS_FILES);
      const { bringToLife } = await import(new URL("explorer.js", here)).catch(() => {
        throw new Error("the explorer's script could not be loaded");
      });
      for (const box of boxes) bringToLife(box).catch(({ message }) => keepStill(box, message));
    } catch ({ message }) {
      for (const box of boxes) keepStill(box, message);
    }
  }

  addEventListener("DOMContentLoaded", start);
}
