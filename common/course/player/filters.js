// The choices under "Stop at". Each says which steps Back, Step and Play stop at.
"use strict";

const warpOf = (step) => `${step.block} ${step.warp}`;

function makeFilters(view) {
  const { steps, arrays, files } = view.run;
  const busyWarps = new Set(steps.filter((step) => step.array).map(warpOf));
  const filters = {
    "every step": () => true,
    "this block's steps": (step) => step.block === (view.step.block ?? step.block),
    "this warp's steps": (step) => !view.step.lanes || warpOf(step) === warpOf(view.step),
    "the followed item": (step) => view.path?.concerns(step),
  };
  const offer = (name, test) => steps.some(test) && !steps.every(test) && (filters[name] = test);
  offer("warps with data", (step) => !step.lanes || busyWarps.has(warpOf(step)));
  offer("tile states", (step) => step.array?.states);
  offer("bank conflicts", bankConflict);
  for (const { name } of arrays.filter((array) => !array.states))
    offer(`accesses to ${name}`, (step) => step.array?.name === name);
  for (const file of files.filter((each) => each.lines.length > 0))
    offer(`lines of ${file.name}`, (step) => step.file === file);
  return filters;
}
