// The diagnosis, and the way to the fault.
"use strict";

/** A bad value or a spin is found after its step, which shows more than the finding does. */
function stepBehindFinding({ fault, steps }) {
  const isCause = (step) =>
    step.file === fault.file &&
    step.line === fault.line &&
    (step.isUnset || step.spins || step.isAbsent?.includes(true));
  if (fault.kind !== "fault") return fault;
  const next = steps.slice(fault.at + 1, fault.at + 2); // an atomic is found before its write
  return steps.slice(0, fault.at).findLast(isCause) ?? next.find(isCause) ?? fault;
}

/** A wrong result has no finding, so this is the last write to its first wrong cell, or to any. */
function firstWrongStep(run) {
  const marked = run.arrays.filter((array) => array.marks.size > 0);
  const order = (array) => (array === run.input ? 1 : array.count > 1 ? 0 : 2);
  for (const array of marked.sort((a, b) => order(a) - order(b))) {
    const [cell] = array.marks.keys();
    const isCause = (step) =>
      (step.kind !== "read" || array === run.input) && cellsOf(step).includes(cell);
    const step = array.accesses.findLast(isCause);
    if (step) return step;
  }
  const isResult = (step) => step.array?.kind === "output" && step.kind !== "read";
  return run.notes.length > 0 ? (run.steps.findLast(isResult) ?? run.steps.at(-1)) : undefined;
}

/** `link` makes a button that goes to a step. */
function drawHeader(run, fault, link) {
  document.title = $("title").textContent = run.title;
  $("notes").textContent = run.notes.join("\n");
  for (const { letter, verb, step, block, warp, lane, ...place } of run.sides) {
    const who = `block ${block}, warp ${warp}, lane ${lane}`;
    $("faults").append(link(`Race ${letter}: ${verb} by ${who}, at ${placeText(place)}`, step));
  }
  if ((run.fault || run.legend.length > 0) && fault !== run.sides[1]?.step)
    $("faults").append(link("Go to the fault", fault));
  for (const [kind, text] of run.legend)
    $("faults").append(element("span", {}, element("b", {}, FAULT_SIGNS[kind]), ` ${text}`));
  $("summary").append(...summary(run));
}

function* summary({ brief, isCut, steps, fault }) {
  if (brief.size > 0)
    yield `This run is large. For ${counted(brief.size, "block")}, only global memory is shown. `;
  if (isCut) yield "The run is too long to keep, so its later steps are left out. ";
  if (brief.size > 0 || isCut) yield "A smaller --n shows every step.";
  if (!fault && !steps.some((step) => step.lanes)) yield "No warp took a step in this call.";
}
