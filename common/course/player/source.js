// The source code, with the current line and those of a race marked.
"use strict";

function drawSource(box, run, step) {
  const ownFile = run.files.find((file) => file.lines.length > 0);
  box.hidden = !ownFile;
  if (!ownFile) return;
  const [title, list] = box.children;
  const file = step.file ?? run.files.find((each) => each.name.endsWith(".cu")) ?? ownFile;
  title.textContent = step.file ? placeText(step) : file.name;
  if (file.lines.length === 0)
    title.append(element("small", {}, "a library's code, which is not shown"));
  const drawLine = (text, i) => {
    const isHere = (place) => place.file === file && place.line === i + 1;
    const letters = run.sides
      .filter(isHere)
      .map((side) => side.letter)
      .join("");
    const className = classes({ current: isHere(step), faulty: letters });
    return element("li", { className }, element("b", {}, letters, isHere(step) ? "▶" : ""), text);
  };
  list.replaceChildren(...file.lines.map(drawLine));
  reveal(list, list.querySelector(".current"));
}
