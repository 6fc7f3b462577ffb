// Tile states. In the scratch they follow the ticket counter; a rehearsal has only the states.
"use strict";

const hasTickets = (array) => array.name === "scratch";

/** They are evenly spaced, and what the host clears has room for one per block. */
function stateCells(run, array) {
  if (!hasTickets(array)) return range(array.count);
  const gcd = (a, b) => (b ? gcd(b, a % b) : a);
  const sets = run.steps.flatMap((step) => step.sets ?? []);
  const cleared = sets.find(([each]) => each === array)?.[2].length ?? 0;
  const slots = 1 + (array.accesses.at(-1)?.launch.blocks ?? 0);
  const used = array.accesses.flatMap(cellsOf);
  const stride = used.reduce(gcd, cleared % (8 * slots) ? 0 : cleared / (8 * slots)) || 1;
  const last = used.reduce((a, b) => Math.max(a, b), (slots - 1) * stride);
  return range(last / stride + 1, 0, stride).filter((cell) => cell < array.count);
}

/** Finds the states, and gives each step the tile whose ticket its block has taken. */
function findTiles(run) {
  for (const array of run.arrays) if (array.states) array.stateCells = stateCells(run, array);
  const tickets = new Map();
  for (const step of run.steps) {
    if (step.sets) tickets.clear();
    step.tile = tickets.get(step.block);
    if (step.old && step.array.states && hasTickets(step.array) && step.offsets[0] === 0)
      tickets.set(step.block, wordOf(step.old[0]));
  }
}

function stateName(array, cell) {
  const tile = array.stateCells.indexOf(cell) - hasTickets(array);
  return tile < 0 ? "ticket counter" : `tile ${tile}`;
}

function stateText(array, bytes) {
  const flag = array.states[wordOf(bytes.subarray(4))];
  if (!flag || bytes.length < 8) return valueText(bytes);
  return flag === array.states[0] ? flag : `${flag} ${wordText(wordOf(bytes))}`;
}
