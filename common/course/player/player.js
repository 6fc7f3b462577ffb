// The controls, the source code, and where the page opens.
"use strict";

const $ = (id) => document.getElementById(id);
const run = readRun($("run").textContent);
followItems(run);
const memory = new Memory(run);
const view = { run, step: run.steps[0], path: undefined, follow };
const ownFiles = run.files.filter((file) => file.lines.length > 0);
const tileStates = run.arrays.find((array) => array.states && array.accesses.length > 0);
const warpOf = (step) => `${step.block} ${step.warp}`;
const usesGlobal = (step) => step.array && step.array.kind !== "shared";
const busyWarps = new Set(run.steps.filter(usesGlobal).map(warpOf));
const isIdle = (step) => step.lanes && !busyWarps.has(warpOf(step));
let timer;

/** By name, the tests that say which steps Back, Step and Play stop at. */
const filters = {
  "every step": () => true,
  ...(run.steps.some(isIdle) && { "warps with data": (step) => !isIdle(step) }),
  "this block's steps": (step) => step.block === (view.step.block ?? step.block),
  "this warp's steps": (step) => !view.step.lanes || warpOf(step) === warpOf(view.step),
  "the followed item": (step) => view.path?.concerns(step),
  ...(run.steps.some(bankConflict) && { "bank conflicts": bankConflict }),
  ...(tileStates && { "tile states": (step) => step.array === tileStates }),
};
for (const { name, accesses, states } of run.arrays)
  if (accesses.length > 0 && !states) filters[`accesses to ${name}`] = (step) => step.array?.name === name;
for (const file of ownFiles.length > 1 ? ownFiles : [])
  filters[`lines of ${file.name}`] = (step) => step.file === file;

function drawSource({ step }) {
  const [title, list] = $("source").children;
  const file = step.file ?? run.steps.find((each) => each.at > step.at && each.file)?.file ?? ownFiles[0];
  title.textContent = step.file ? placeText(step) : file.name;
  if (file.lines.length === 0) title.append(element("small", {}, "a library's code, which is not shown"));
  const drawLine = (text, i) => {
    const isHere = (place) => place.file === file && place.line === i + 1;
    const letters = run.sides.filter(isHere).map((side) => side.letter).join("");
    const className = classes({ current: isHere(step), faulty: letters });
    return element("li", { className }, element("b", {}, letters, isHere(step) ? "▶" : ""), text);
  };
  list.replaceChildren(...file.lines.map(drawLine));
  reveal(list, list.querySelector(".current"));
}

function show(at = view.step.at) {
  view.step = run.steps[at];
  memory.seek(at);
  $("scrub").value = at;
  $("position").value = `step ${at} of ${run.steps.length - 1}`;
  $("caption").textContent = caption(view.step);
  drawLanes($("lanes"), run, view.step, view.path);
  drawWarps($("warps"), run, view.step);
  drawMemory($("memory"), view, memory);
  if (ownFiles.length > 0) drawSource(view);
}

/** Goes to the next step that the filter allows, in either direction, or else to that end. */
function move(direction) {
  const isAllowed = (step) => step.kind === "fault" || filters[$("filter").value](step);
  let at = view.step.at + direction;
  while (run.steps[at + direction] && !isAllowed(run.steps[at])) at += direction;
  if (run.steps[at]) show(at);
  if (!run.steps[at + direction]) pause();
}

function pause() {
  timer = clearInterval(timer);
  $("play").textContent = "Play";
}

function play() {
  pause();
  if (view.step === run.steps.at(-1)) show(0);
  timer = setInterval(() => move(1), $("speed").value);
  $("play").textContent = "Pause";
}

const link = (text, step) => element("button", { disabled: !step, onclick: () => (pause(), show(step.at)) }, text);

function hopText({ step, lane, cell }) {
  if (step.kind === "write") return `written to ${cellName(step.array, cell)}`;
  return `${step.array ? "read by" : "shuffled to"} block ${step.block}, warp ${step.warp}, lane ${lane}`;
}

/** Choosing the followed item again lets it go. */
function follow(item) {
  const isItem = Number.isInteger(item) && item >= 0 && item < run.input.count;
  view.path = isItem && item !== view.path?.item ? new Path(run, item) : undefined;
  $("item").value = view.path?.item ?? "";
  $("filter").value = view.path ? "the followed item" : usualFilter;
  const hops = view.path?.hops ?? [];
  const shown = hops.filter((hop, i) => i < 3 || (i >= hops.length - 3 && hop.step.array));
  $("path").replaceChildren(...shown.map((hop) => link(hopText(hop), hop.step)));
  if (view.path && hops.length === 0) $("path").append("No thread read it.");
  if (run.brief.has(hops[0]?.step.block)) $("path").append("Its block is not shown in full.");
  show();
}

/** A wrong result has no finding, so this is the last write to its first wrong cell, or to any. */
function firstWrongStep() {
  const marked = run.arrays.filter((array) => array.marks.size > 0);
  const order = (array) => (array === run.input ? 1 : array.count > 1 ? 0 : 2);
  for (const array of marked.sort((a, b) => order(a) - order(b))) {
    const [cell] = array.marks.keys();
    const isCause = (step) => (step.kind !== "read" || array === run.input) && cellsOf(step).includes(cell);
    const step = array.accesses.findLast(isCause);
    if (step) return step;
  }
  const isResult = (step) => usesGlobal(step) && step.kind !== "read";
  return run.notes.length > 0 ? (run.steps.findLast(isResult) ?? run.steps.at(-1)) : undefined;
}

function drawHeader(fault) {
  document.title = $("title").textContent = run.title;
  $("notes").textContent = run.notes.join("\n");
  for (const { letter, step, block, warp, lane, ...place } of run.sides) {
    const who = `block ${block}, warp ${warp}, lane ${lane}`;
    $("faults").append(link(`Race ${letter}: ${step?.kind ?? "access"} by ${who}, at ${placeText(place)}`, step));
  }
  const marks = run.arrays.flatMap((array) => [...array.marks.values()]);
  if ((run.fault || marks.length > 0) && fault !== run.sides[1]?.step) $("faults").append(link("Go to the fault", fault));
  for (const kind of new Set(marks)) {
    const count = marks.filter((mark) => mark === kind).length;
    $("faults").append(element("span", {}, element("b", {}, FAULTS[kind].sign), ` ${count} ${FAULTS[kind].text}`));
  }
  if (run.brief.size > 0)
    $("summary").append(`This run is large, so ${counted(run.brief.size, "block")} show only accesses to global memory. `);
  if (run.isCut) $("summary").append("The run is too long to keep, so its later steps are left out. ");
  if ($("summary").hasChildNodes()) $("summary").append("A smaller --n shows every step.");
  if (!run.steps.some((step) => step.lanes)) $("summary").append("No warp took a step in this call.");
}

function listen() {
  const actions = {
    first: () => show(0),
    back: () => move(-1),
    next: () => move(1),
    last: () => show(run.steps.length - 1),
  };
  for (const [id, action] of Object.entries(actions)) $(id).onclick = () => (pause(), action());
  $("play").onclick = () => (timer ? pause() : play());
  $("scrub").oninput = () => (pause(), show(+$("scrub").value));
  $("speed").onchange = () => timer && play();
  $("format").onchange = () => (run.arrays.forEach((array) => delete array.digits), show());
  $("item").onchange = () => follow($("item").valueAsNumber);

  const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "next", End: "last" };
  document.onkeydown = (event) => {
    const isTaken = event.target.matches(event.key === " " ? "select, button" : "select, input:not(#scrub)");
    if (!keys[event.key] || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    $(keys[event.key]).click();
  };
}

const fault = run.fault ?? firstWrongStep();
const usualFilter = fault ? "every step" : ["tile states", "warps with data", "every step"].find((name) => filters[name]);
$("scrub").max = run.steps.length - 1;
$("filter").append(...Object.keys(filters).map((name) => new Option(name)));
$("filter").value = usualFilter;
$("picker").hidden = !run.input;
$("picker").firstChild.textContent = `Follow ${run.input?.name}`;
$("source").hidden = ownFiles.length === 0;
drawHeader(fault);
listen();
show(fault?.at);
