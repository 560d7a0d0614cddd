// Sets up MathJax from the files beside this one. A page may first define `afterFormulas`.
{
  const here = new URL(".", document.currentScript.src).href;
  const isSlide = Boolean(document.querySelector(".reveal"));
  const isNarrow = !isSlide && matchMedia("(max-width: 600px)").matches;
  const KEEPS_COLUMNS = /(\\begin\{(?:\w?matrix|cases)\}.*?\\end\{(?:\w?matrix|cases)\})/s;

  // MathJax squeezes aligned columns badly. So on a phone, each equation gets a line of its own.
  function oneUnderAnother({ math }) {
    if (!math.display) return;
    const isBoxed = math.math.includes("\\boxed"); // MathJax breaks no line inside a box.
    const flat = (tex) =>
      tex
        .replace(/\\(begin|end)\{(split|align|aligned|gathered)\}/g, "")
        .replace(/,\s*&(?!\s*\\qquad)/g, ",\\quad ")
        .replace(isBoxed ? /\\qquad|(?<=,\s*)\\quad/g : /\\qquad/g, "\\\\")
        .replace(/(?<=,\s*\\quad)/g, "\\goodbreak ")
        .replace(/\\quad\s*(?=\\text\{subject to|&?\\Long)/g, "\\\\")
        .replaceAll("&", "")
        .replace(/(\\\\(\[\w+\])?\s*)+/g, "\\\\[8pt]");
    const parts = math.math.split(KEEPS_COLUMNS);
    math.math = parts.map((part, i) => (i % 2 ? part : flat(part))).join("");
  }

  // The font's \big brackets are 1.198em high, so MathJax would take the next size for 1.2em.
  function fitBigBrackets({ data }) {
    for (const { attributes } of data.getList("mo"))
      if (attributes.get("minsize") === "1.2em")
        attributes.setList({ minsize: "1.19em", maxsize: "1.19em" });
  }

  // A browser would let a line start with the comma that follows a formula.
  function holdPunctuation() {
    for (const formula of document.querySelectorAll("span.math")) {
      const [last, after] = [[...formula.querySelectorAll("svg")].at(-1), formula.nextSibling];
      const marks = after?.data?.match(/^[,.:;?)]+/)?.[0];
      if (!marks || last?.parentElement.tagName !== "MJX-CONTAINER") continue;
      const unbroken = Object.assign(document.createElement("span"), {
        style: "white-space: nowrap",
      });
      last.replaceWith(unbroken);
      unbroken.append(last, marks);
      after.deleteData(0, marks.length);
    }
  }

  globalThis.MathJax = {
    loader: {
      load: ["input/tex", "output/svg", "a11y/assistive-mml"],
      paths: { mathjax: `${here}mathjax`, fonts: `${here}@mathjax` },
    },
    tex: { preFilters: isNarrow ? [oneUnderAnother] : [], postFilters: [fitBigBrackets] },
    output: {
      font: "mathjax-tex",
      displayOverflow: isNarrow ? "linebreak" : "overflow",
      displayAlign: isNarrow ? "left" : "center",
      linebreaks: { inline: !isSlide },
    },
    startup: {
      async pageReady() {
        await MathJax.startup.defaultPageReady();
        holdPunctuation();
        await globalThis.afterFormulas?.();
      },
    },
  };
  const src = `${here}mathjax/startup.js`;
  document.head.append(Object.assign(document.createElement("script"), { src }));
}
