// Follows the first input's items. The simulator reports values and not where they came from, so
// what a thread stores or shuffles is matched with an equal item that it got earlier.
"use strict";

/** The first word of some bytes, or all of them if there are fewer. */
const wordOf = (bytes) => bytes.subarray(0, 4).reduceRight((word, byte) => (word << 8) | byte, 0);

const threadOf = (step, lane) => `${step.block} ${step.warp} ${lane}`;

/** The items that threads have in their registers. */
class Registers extends Map {
  give(thread, value, item) {
    const key = `${thread} ${value}`;
    if (item !== undefined) this.set(key, [...(this.get(key) ?? []).slice(-64), { item }]);
  }

  /** Equal items leave in the order in which they came. */
  take(thread, value) {
    const equals = this.get(`${thread} ${value}`) ?? [];
    const taken = equals.find((each) => !each.hasLeft) ?? equals.at(-1) ?? {};
    taken.hasLeft = true;
    return taken.item;
  }
}

function followAccess(run, step, contents, registers) {
  const { array, size } = step;
  const held = step.offsets.map((offset) => contents.bytes.slice(offset, offset + size));
  step.values ??= held;
  if (step.kind !== "write" && !run.isCut) {
    step.isUnset = cellsOf(step).some((cell) => !contents.known[cell]);
    // Only a word that another block can write, such as a flag, is ever stale.
    const mayLag = step.kind === "read" && array.kind !== "shared" && array.cellBytes <= size;
    step.isStale = mayLag && !step.isUnset && `${held}` !== `${step.values}`;
  }
  return step.lanes.flatMap((lane, i) =>
    cellsAt(array, step.offsets[i], size).flatMap((cell) => {
      const start = cell * array.cellBytes - step.offsets[i];
      if (start < 0 || step.kind === "atomic") return [];
      const value = wordOf(step.values[i].subarray(start, start + array.cellBytes));
      const thread = threadOf(step, lane);
      if (step.kind === "write") return { lane, cell, item: registers.take(thread, value) };
      const item = array === run.input ? cell : contents.items.get(cell);
      registers.give(thread, value, item);
      return { lane, cell, item };
    }),
  );
}

function followShuffle(step, registers) {
  const moves = step.lanes
    .map((lane, i) => ({ lane, from: step.sources[i], value: step.results[i] }))
    .filter(({ lane, from }) => from !== lane)
    .map((move) => ({ ...move, item: registers.take(threadOf(step, move.from), move.value) }));
  for (const { lane, value, item } of moves) registers.give(threadOf(step, lane), value, item);
  return moves;
}

/** Gives each step its `moves`, and a read of an input its values. */
function followItems(run) {
  const memory = new Memory(run);
  const registers = new Registers();
  for (const step of run.steps) {
    let moves = [];
    if (step.kind === "launch") registers.clear();
    if (step.kind === "shuffle") moves = followShuffle(step, registers);
    if (step.array) moves = followAccess(run, step, memory.of(step.array, step.block), registers);
    step.moves = moves.filter((move) => move.item !== undefined);
    memory.apply(step);
  }
}

/** One item's way through the run. */
class Path {
  constructor(run, item) {
    this.item = item;
    this.hops = run.steps.flatMap((step) =>
      step.moves.filter((move) => move.item === item).map((move) => ({ step, ...move })),
    );
  }

  isHeldBy(step, lane) {
    const isSame = (hop) => threadOf(hop.step, hop.lane) === threadOf(step, lane);
    return this.hops.some(
      (hop) => hop.step.launch === step.launch && hop.step.at <= step.at && isSame(hop),
    );
  }

  /** Whether a thread that has the item takes part, unless it only moves other items. */
  concerns(step) {
    const takesPart = (lane) => {
      const moves = step.array ? step.moves.filter((move) => move.lane === lane) : [];
      return moves.length === 0 || moves.some((move) => move.item === this.item);
    };
    return step.lanes?.some((lane) => this.isHeldBy(step, lane) && takesPart(lane));
  }
}
