// The server's offsets count code points and JavaScript's count UTF-16 units,
// so a text is sliced only as an array of code points.
import { element } from "./dom.js";

export const pointsOf = (text) => Array.from(text);
export const slice = (points, start, end) => points.slice(start, end).join("");
export const countWords = (text) => text.match(/[^\p{White_Space}\x1c-\x1f]+/gu)?.length ?? 0;
export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (share) => `${Math.floor(100 * share + 1e-9)}%`;

const CUT = 0, KEPT = 1, DOUBTED = 2;

/** For each code point: cut, kept, or cut and in doubt. */
export function fatesOf(points, spans, doubts = []) {
  const fates = new Uint8Array(points.length).fill(CUT);
  for (const [start, end] of doubts) fates.fill(DOUBTED, start, end);
  for (const [start, end] of spans) fates.fill(KEPT, start, end);
  return fates;
}

export function fateOf(fates) {
  return fates.includes(KEPT) ? "kept" : fates.includes(DOUBTED) ? "cut, doubtful" : "cut";
}

/** Nodes for a stretch of text: its cuts struck out, and the rest made by `keep`. */
export function struck(points, fates, { start = 0, end = points.length, keep = String, cut = String } = {}) {
  const nodes = [];
  for (let from = start, to = start; from < end; from = to) {
    while (to < end && fates[to] === fates[from]) to++;
    const [, before, run, after] = slice(points, from, to).match(/^(\s*)(.*\S|)(\s*)$/su);
    const attributes = { class: fates[from] === DOUBTED ? "doubt" : null };
    if (before) nodes.push(before);
    if (run) nodes.push(fates[from] === KEPT ? keep(run) : element("del", attributes, [cut(run)]));
    if (after) nodes.push(after);
  }
  return nodes;
}
