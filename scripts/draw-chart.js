// Draws a statechart as Mermaid diagrams. `npm run chart` puts the drawings into their pages.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";

export const PAGES = [{ chart: "machines/call.yaml", page: "docs/statechart.md" }];

const BEGIN = "<!-- Drawn by `npm run chart`. Do not edit. -->";
const END = "<!-- End of the drawing. -->";

const fileOf = (path) => new URL(`../${path}`, import.meta.url);
const listOf = (oneOrMore) => [oneOrMore ?? []].flat();
const isWithin = (state, outer) => state === outer || (state.parent !== undefined && isWithin(state.parent, outer));
const withDescendants = (state) => [state, ...state.children.flatMap(withDescendants)];

function treeOf(config, name, parent) {
  const state = { config, name, parent, path: parent ? `${parent.path}.${name}` : name };
  state.key = state.path.replace(/\W/g, "_");
  state.isParallel = config.type === "parallel";
  state.children = Object.entries(config.states ?? {}).map(([name, child]) => treeOf(child, name, state));
  return state;
}

/** `#id.child`, `.child` or `sibling.child`, as XState reads them. */
function resolve(target, source, root) {
  const [first, ...rest] = target.split(".");
  const start = first.startsWith("#")
    ? withDescendants(root).find(({ config }) => config.id === first.slice(1))
    : first
      ? source.parent?.children.find(({ name }) => name === first)
      : source;
  const found = rest.reduce((state, name) => state?.children.find((child) => child.name === name), start);
  if (!found) throw new Error(`${source.path}: there is no state "${target}"`);
  return found;
}

function transitionsOf(state, root) {
  const { always, on = {}, after = {} } = state.config;
  const timed = Object.entries(after).map(([delay, transitions]) => [`after ${delay}`, transitions]);
  return [["", always], ...Object.entries(on), ...timed].flatMap(([trigger, transitions]) =>
    listOf(transitions).map(({ guard, target, actions }, index) => ({
      label: `${trigger} ${guard ? `[${guard.type}]` : index > 0 ? "[else]" : ""}`.trim() || "always",
      target: target && resolve(target, state, root),
      actions: listOf(actions).join(", "),
    })),
  );
}

/** A parallel state is drawn shut, since each of its regions gets a diagram of its own. */
const drawnChildren = (state) => (state.isParallel ? [] : state.children);
const drawnStates = (state) => [state, ...drawnChildren(state).flatMap(drawnStates)];

/** A state's own transitions, and for one that is drawn shut, the ways in which its regions leave it. */
function drawnTransitions(state, root) {
  const hidden = state.isParallel ? state.children.flatMap(withDescendants) : [];
  const exits = hidden
    .flatMap((each) => transitionsOf(each, root))
    .filter(({ target }) => target && !isWithin(target, state));
  return [...transitionsOf(state, root), ...exits];
}

/** Mermaid piles up labels around nested boxes and loops. So the diagram is flat, and loops go in a table below it. */
function sectionOf(top, root) {
  const nameWithin = (outer, state) => state.path.slice(outer.path.length + 1) || state.name;
  const titleOf = (state) =>
    isWithin(state, top)
      ? `${drawnChildren(state).length ? "anywhere in " : ""}${nameWithin(top, state)}`
      : `to ${nameWithin(root, state)}`;
  const entryOf = (state) =>
    isWithin(state, top) && drawnChildren(state).length
      ? entryOf(resolve(`.${state.config.initial}`, state, root))
      : state;

  const boxes = new Set(drawnStates(top).filter((state) => !drawnChildren(state).length));
  const labelsByArrow = new Map();
  const loops = [];
  for (const state of drawnStates(top)) {
    for (const { label, target, actions } of drawnTransitions(state, root)) {
      if (!target || target === state) {
        const effects = [actions && `\`${actions}\``, target && "enters it again"].filter(Boolean).join(", ");
        loops.push(`| ${titleOf(state)} | \`${label}\` | ${effects} |`);
        continue;
      }
      const arrow = `${state.key} --> ${entryOf(target).key}`;
      boxes.add(state).add(entryOf(target));
      labelsByArrow.set(arrow, [...(labelsByArrow.get(arrow) ?? []), label]);
    }
  }

  const lines = [
    `direction ${top === root ? "TB" : "LR"}`,
    ...[...boxes].map((state) => `state "${titleOf(state)}" as ${state.key}`),
    `[*] --> ${entryOf(top).key}`,
    ...[...labelsByArrow].map(([arrow, labels]) => `${arrow}: ${labels.join("<br>or ")}`),
    ...[...boxes].filter(({ config }) => config.type === "final").map(({ key }) => `${key} --> [*]`),
  ];
  const diagram = ["```mermaid", "stateDiagram-v2", ...lines.map((line) => `  ${line}`), "```"];
  const table = loops.length ? ["", "| Stays in | On | Does |", "|---|---|---|", ...loops] : [];
  return [`### \`${top.path}\``, "", ...diagram, ...table].join("\n");
}

/** Markdown: the top level, then each region. */
export function drawChart(yaml) {
  const config = parse(yaml);
  const root = treeOf(config, config.id);
  const hasDiagram = (state) => !state.isParallel || transitionsOf(state, root).length > 0;
  const regions = withDescendants(root).filter((state) => state.parent?.isParallel && hasDiagram(state));
  return [root, ...regions].map((state) => sectionOf(state, root)).join("\n\n");
}

/** A page as it is, and as it should be. */
export function redraw({ chart, page }) {
  const current = readFileSync(fileOf(page), "utf8");
  const [from, to] = [current.indexOf(BEGIN), current.indexOf(END)];
  if (from < 0 || to < from) throw new Error(`${page} needs the lines ${BEGIN} and ${END}`);
  const drawing = drawChart(readFileSync(fileOf(chart), "utf8"));
  return { current, fresh: `${current.slice(0, from)}${BEGIN}\n\n${drawing}\n\n${current.slice(to)}` };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const each of PAGES) writeFileSync(fileOf(each.page), redraw(each).fresh);
}
