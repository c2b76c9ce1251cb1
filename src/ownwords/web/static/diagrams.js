// Arcs over a row of tokens, and links between two rows.
import { fill, shape } from "./dom.js";

const GAP = 16, LINE = 24, STOREY = 15, BETWEEN_ROWS = 70;
const MOST_TOKENS = 600;
const ruler = document.createElement("canvas").getContext("2d");

/** `heads[k]` indexes `tokens`, and is -1 for a root. */
export function drawTree(box, tokens, heads) {
  if (isTooLong(box, tokens)) return;
  const { centres, width } = layOut(box, tokens);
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
  draw(box, width, floor + LINE + 4, words, [...paths, ...labels]);
}

/** A link `[i, j]` joins `source[i]` to `target[j]`. */
export function drawLinks(box, source, target, links) {
  if (isTooLong(box, source) || isTooLong(box, target)) return;
  const rows = [source, target].map((tokens) => ({ tokens, ...layOut(box, tokens) }));
  const width = Math.max(rows[0].width, rows[1].width);
  const x = (side, k) => rows[side].centres[k] + Math.min((width - rows[side].width) / 2, 80);
  const middle = LINE + BETWEEN_ROWS / 2, bottom = LINE + BETWEEN_ROWS;
  const paths = links.map(([i, j]) => shape("path", {
    d: `M${x(0, i)} ${LINE}C${x(0, i)} ${middle} ${x(1, j)} ${middle} ${x(1, j)} ${bottom}`,
    class: source[i].toLowerCase() === target[j].toLowerCase() ? null : "changed",
  }));
  const labels = rows.flatMap(({ tokens }, side) => tokens.map((token, k) =>
    shape("text", { x: x(side, k), y: side * bottom + LINE - 7 }, [token])));
  const words = links.map(([i, j]) => `${source[i]} to ${target[j]}`);
  draw(box, width, bottom + LINE + 4, words, [...paths, ...labels]);
}

function isTooLong(box, tokens) {
  if (tokens.length > MOST_TOKENS) fill(box, [`Drawn for up to ${MOST_TOKENS} tokens.`]);
  return tokens.length > MOST_TOKENS;
}

function layOut(box, tokens) {
  const { fontSize, fontFamily } = getComputedStyle(box);
  ruler.font = `${fontSize} ${fontFamily}`;
  let width = 0;
  const centres = tokens.map((token) => {
    const room = Math.max(ruler.measureText(token).width, 12) + GAP;
    width += room;
    return width - room / 2;
  });
  return { centres, width };
}

function draw(box, width, height, inWords, shapes) {
  fill(box, [shape("svg", { width, height, role: "img", "aria-label": inWords.join("; ") }, shapes)]);
}
