// Sets up MathJax from the files beside this one. A formula that is too wide is broken into lines.
{
  const here = new URL(".", document.currentScript.src).href;
  globalThis.MathJax = {
    loader: {
      load: ["input/tex", "output/svg", "a11y/assistive-mml"],
      paths: { mathjax: `${here}mathjax`, fonts: `${here}@mathjax` },
    },
    output: { font: "mathjax-tex", displayOverflow: "linebreak" },
    ...globalThis.MathJax,
  };
  const src = `${here}mathjax/startup.js`;
  document.head.append(Object.assign(document.createElement("script"), { src }));
}
