// The server's offsets count code points and JavaScript's count UTF-16 units,
// so a text is sliced only as an array of code points.
import { element } from "./dom.js";

export const pointsOf = (text) => Array.from(text);
export const slice = (points, start, end) => points.slice(start, end).join("");
export const countWords = (text) => text.match(/[^\p{White_Space}\x1c-\x1f]+/gu)?.length ?? 0;
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** For each code point, whether a span holds it. */
export function covered(points, spans) {
  const isKept = new Uint8Array(points.length);
  for (const [start, end] of spans) isKept.fill(1, start, end);
  return isKept;
}

/** Nodes for a stretch of text: its cuts struck out, and the rest made by `keep`. */
export function struck(points, isKept, start, end, keep = (text) => text) {
  const nodes = [];
  for (let from = start, to = start; from < end; from = to) {
    while (to < end && isKept[to] === isKept[from]) to++;
    const [, before, run, after] = slice(points, from, to).match(/^(\s*)(.*\S|)(\s*)$/su);
    if (before) nodes.push(before);
    if (run) nodes.push(isKept[from] ? keep(run) : element("del", {}, [run]));
    if (after) nodes.push(after);
  }
  return nodes;
}
