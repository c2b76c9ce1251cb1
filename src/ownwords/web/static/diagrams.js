// Arcs over a row of tokens, and links between two texts.
import { fill, shape } from "./dom.js";

const GAP = 12, LINE = 24, STOREY = 15, BETWEEN_ROWS = 70, BETWEEN_COLUMNS = 64;
const MOST_LINES = 600;
const LEAST_SCALE = 0.7; // past which a tree scrolls
const ruler = document.createElement("canvas").getContext("2d");
const widthOf = (token) => ruler.measureText(token).width;

/** A box in a <details>, drawn again whenever its width changes. */
export class Diagram {
  #box; #figure; #room = 0;

  constructor(box) {
    this.#box = box;
    new ResizeObserver(() => requestAnimationFrame(() => box.clientWidth !== this.#room && this.#draw())).observe(box);
  }

  /** `figure(room)` gives a node. With none, the diagram is hidden. */
  show(figure) {
    this.#figure = figure;
    this.#box.closest("details").hidden = !figure;
    this.#draw();
  }

  #draw() {
    const { fontSize, fontFamily } = getComputedStyle(this.#box);
    ruler.font = `${fontSize} ${fontFamily}`;
    this.#room = this.#box.clientWidth;
    fill(this.#box, this.#figure && this.#room ? [this.#figure(this.#room)] : []);
  }
}

/** `heads[k]` indexes `tokens`, and is -1 for a root. */
export const tree = (tokens, heads) => (room) => {
  const { centres, width } = inARow(tokens);
  const arcs = heads.map((head, token) => ({ head, token })).filter(({ head }) => head >= 0);
  arcs.sort((a, b) => Math.abs(a.head - a.token) - Math.abs(b.head - b.token));
  const storeys = tokens.map(() => 0); // the highest arc so far over the gap after each token
  for (const arc of arcs) {
    const [left, right] = [Math.min(arc.head, arc.token), Math.max(arc.head, arc.token)];
    arc.storey = Math.max(...storeys.slice(left, right)) + 1;
    storeys.fill(arc.storey, left, right);
  }
  const floor = (Math.max(0, ...storeys) + 1) * STOREY;
  const paths = arcs.map(({ head, token, storey }) => {
    const way = Math.sign(token - head), top = floor - storey * STOREY - 4;
    const from = centres[head] + 5 * way, to = centres[token];
    const bend = Math.min(12, Math.abs(to - from) / 2);
    const arc = `M${from} ${floor}V${top + bend}q0 ${-bend} ${way * bend} ${-bend}`
      + `H${to - way * bend}q${way * bend} 0 ${way * bend} ${bend}V${floor}`;
    return shape("path", { d: `${arc}m-3.5 -5l3.5 5l3.5 -5` });
  });
  const labels = tokens.map((token, k) =>
    shape("text", { x: centres[k], y: floor + LINE - 6, class: heads[k] < 0 ? "root" : null }, [token]));
  const words = arcs.map(({ head, token }) => `${tokens[token]} depends on ${tokens[head]}`);
  const scale = Math.min(Math.max(room / width, LEAST_SCALE), 1);
  return picture([width, floor + LINE + 4], words, [...paths, ...labels], scale);
};

/** A pair `[i, j]` joins `source[i]` to `target[j]`. Texts too wide for a row run down the page. */
export const links = (source, target, all) => (room) => {
  const fits = [source, target].every((tokens) => tokens.length < room && inARow(tokens).width <= room);
  const [sides, pairs] = fits ? [[source, target], all] : folded([source, target], all);
  if (sides.some(({ length }) => length > MOST_LINES)) return "There are too many to draw.";
  const { size, labels, curve } = fits ? across(sides) : down(sides, pairs, room);
  const texts = pairs.map(([i, j]) => [sides[0][i], sides[1][j]]);
  const paths = texts.map(([from, to], k) =>
    shape("path", { d: curve(...pairs[k]), class: from.toLowerCase() === to.toLowerCase() ? null : "changed" }));
  return picture(size, texts.map((both) => both.join(" to ")), [...paths, ...labels]);
};

/** The same, with the inside of each unchanged run as one token. */
function folded(sides, pairs) {
  const same = new Set(pairs.filter(([i, j]) => sides[0][i] === sides[1][j]).map(String));
  const inside = pairs.filter(([i, j]) => [-1, 0, 1].every((step) => same.has(`${i + step},${j + step}`)));
  const [source, target] = sides.map((tokens, side) => {
    const hidden = new Set(inside.map((pair) => pair[side])), shown = [];
    const places = tokens.map((token, k) => {
      if (hidden.has(k) && hidden.has(k - 1)) shown[shown.length - 1] = "…";
      else shown.push(token);
      return shown.length - 1;
    });
    return { shown, places };
  });
  const moved = pairs.map(([i, j]) => [source.places[i], target.places[j]]);
  return [[source.shown, target.shown], Array.from(new Map(moved.map((pair) => [`${pair}`, pair])).values())];
}

function across(sides) {
  const rows = sides.map(inARow), width = Math.max(rows[0].width, rows[1].width);
  const x = (side, k) => rows[side].centres[k] + Math.min((width - rows[side].width) / 2, 80);
  const middle = LINE + BETWEEN_ROWS / 2, bottom = LINE + BETWEEN_ROWS;
  return {
    size: [width, bottom + LINE + 4],
    labels: sides.flatMap((tokens, side) => tokens.map((token, k) =>
      shape("text", { x: x(side, k), y: side * bottom + LINE - 7 }, [token]))),
    curve: (i, j) => `M${x(0, i)} ${LINE}C${x(0, i)} ${middle} ${x(1, j)} ${middle} ${x(1, j)} ${bottom}`,
  };
}

function down(sides, pairs, room) {
  const lines = levelled(sides, pairs), middle = room / 2, column = middle - BETWEEN_COLUMNS / 2;
  const y = (side, k) => (lines[side][k] + 1.5) * LINE;
  const label = (text, side, at, kind = "") => shape("text", {
    x: side ? room - column + 6 : column - 6, y: at + 5, class: `${side ? "right" : "left"} ${kind}`,
  }, [shortened(text, column - 6)]);
  return {
    size: [room, (Math.max(0, ...lines.flat()) + 2.5) * LINE],
    labels: sides.flatMap((tokens, side) => [
      label(side ? "Target" : "Source", side, LINE / 2, "heading"),
      ...tokens.map((token, k) => label(token, side, y(side, k))),
    ]),
    curve: (i, j) => `M${column} ${y(0, i)}C${middle} ${y(0, i)} ${middle} ${y(1, j)} ${room - column} ${y(1, j)}`,
  };
}

/** A line for each token of each side, so that the longest chain of links that do not cross is level. */
function levelled(sides, pairs) {
  const chains = [];
  const longest = (some) => some.reduce((best, chain) => (chain.length > (best?.length ?? 0) ? chain : best), null);
  for (const pair of pairs.toSorted(([a], [b]) => a - b)) {
    const before = longest(chains.filter((chain) => chain.pair[0] < pair[0] && chain.pair[1] < pair[1]));
    chains.push({ pair, before, length: (before?.length ?? 0) + 1 });
  }
  const level = [sides.map((tokens) => tokens.length)], lines = [[], []];
  for (let chain = longest(chains); chain; chain = chain.before) level.unshift(chain.pair);
  let line = 0;
  for (const pair of level) {
    const start = line;
    line += Math.max(...lines.map((own, side) => pair[side] - own.length)) + 1;
    lines.forEach((own, side) => {
      for (let next = start; own.length < pair[side]; next++) own.push(next);
      if (own.length < sides[side].length) own.push(line - 1);
    });
  }
  return lines;
}

function shortened(token, room) {
  const points = Array.from(token).slice(0, 80);
  if (widthOf(token) <= room) return token;
  while (points.length && widthOf(`${points.join("")}…`) > room) points.pop();
  return `${points.join("")}…`;
}

function inARow(tokens) {
  let width = 0;
  const centres = tokens.map((token) => {
    const room = Math.max(widthOf(token), 12) + GAP;
    width += room;
    return width - room / 2;
  });
  return { centres, width };
}

function picture([width, height], inWords, shapes, scale = 1) {
  const size = { width: Math.floor(scale * width), height: scale * height, viewBox: `0 0 ${width} ${height}` };
  return shape("svg", { ...size, role: "img", "aria-label": inWords.join("; ") }, shapes);
}
