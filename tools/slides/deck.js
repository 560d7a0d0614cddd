// Formulas are set before reveal.js starts, because a slide that it has hidden cannot be measured.
{
  // A derivation appears line by line. The lines of an optimisation problem belong together.
  function revealDerivations() {
    for (const { math, display, typesetRoot } of MathJax.startup.document.math) {
      const isDerivation = math.trim().startsWith("\\begin{aligned}") && !/subject to/.test(math);
      if (!display || !isDerivation || !typesetRoot.closest(".step")) continue;
      const table = typesetRoot.querySelector("[data-mml-node=mtable]");
      for (const row of table.querySelectorAll(
        ":scope > [data-mml-node=mtr] ~ [data-mml-node=mtr]",
      ))
        row.classList.add("fragment");
    }
  }

  globalThis.afterFormulas = async () => {
    revealDerivations();
    // The speaker's window lacks the style that hides this copy for screen readers.
    for (const copy of document.querySelectorAll(".notes mjx-assistive-mml")) copy.remove();
    await Reveal.initialize({
      width: 1280,
      height: 720,
      margin: 0,
      center: false,
      hash: true,
      slideNumber: "c/t",
      controls: false,
      transition: "none",
      scrollActivationWidth: null,
      pdfSeparateFragments: false,
      pdfMaxPagesPerSlide: 1,
      keyboardCondition: () => !document.activeElement.closest(".svm-box"),
      plugins: [RevealNotes],
    });
  };

  // After the mouse has worked an explorer, the keys and a presenter's clicker turn the slides again.
  let byPointer = false;
  for (const type of ["keydown", "pointerup", "change"]) {
    addEventListener(type, ({ target }) => {
      if (type !== "change") byPointer = type === "pointerup";
      const choosing = type === "pointerup" && target.closest("select");
      if (byPointer && !choosing) setTimeout(() => document.activeElement.blur());
    });
  }
}
