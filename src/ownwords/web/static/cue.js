// One changed cue between its neighbours.
import { element, fill } from "./dom.js";
import { countWords, fatesOf, percent, pointsOf, struck } from "./text.js";

export const STATUSES = { cut: "Cut", rebroken: "New line breaks", retimed: "New times", over: "Over its limits" };
export const KINDS = { accepted: "Accepted", rejected: "Rejected", picked: "Other cut", edited: "Edited" };
export const oneLine = (text) => text.replaceAll("\n", " ");
export const sureness = ({ confidence }) => (confidence < 1 ? `${percent(confidence)} sure` : "");

export function timeOf(seconds) {
  return new Date(Math.round(1000 * seconds)).toISOString().slice(seconds < 3600 ? 14 : 11, 23);
}

const timesOf = ({ start, end }) => `${timeOf(start)} – ${timeOf(end)}`;

/** `cue` is the change as decided, and `before` and `after` are its neighbours, likewise. */
export function showCue(card, { change, decision, cue, before, after, limits }) {
  const part = (selector) => card.querySelector(selector), points = pointsOf(change.source);
  const spoken = { start: change.source_start ?? change.start, end: change.source_end ?? change.end };
  part("h3").textContent = `Cue ${change.number}`;
  fill(part(".badges"), [
    [change.status, STATUSES[change.status]],
    [change.confidence < 0.7 ? "over" : "", sureness(change)],
    [decision?.kind, KINDS[decision?.kind]],
  ].filter(([, label]) => label).map(([kind, label]) => element("span", { class: `badge ${kind}` }, [label])));
  for (const [place, neighbour] of Object.entries({ ".before": before, ".after": after })) {
    part(`${place} time`).textContent = neighbour ? timesOf(neighbour) : "";
    part(`${place} p`).textContent = neighbour ? oneLine(neighbour.text) : "None";
  }
  part(".was time").textContent = timesOf(spoken);
  fill(part(".was p"), struck(points, fatesOf(points, change.spans, change.doubts)));
  part(".now time").textContent = timesOf(cue);
  part(".screen").textContent = cue.text;
  part(".reasons").textContent = [change.reason, change.note].filter(Boolean).join("; ");
  showFit(part(".fit"), cue, change, limits);
  fill(part(".alternatives"), (change.alternatives ?? []).map((other, k) => {
    const attributes = { type: "button", value: k, "aria-keyshortcuts": k + 1, "aria-pressed": other.text === cue.text };
    return element("button", attributes, [
      element("kbd", { "aria-hidden": true }, [`${k + 1}`]),
      element("span", { dir: "auto" }, [oneLine(other.text)]),
      element("small", {}, [sureness(other)]),
    ]);
  }));
}

/** A text's size against each of its cue's limits. */
export function showFit(box, { text, start, end }, change, limits) {
  const lengths = text.split("\n").map((line) => pointsOf(line).length);
  const share = (end - start) / (change.end - change.start) || 1; // a rejected cue has its old times
  const inTime = (limit) => limit && Math.floor(share * limit + 1e-6);
  const sizes = [
    [lengths.reduce((sum, length) => sum + length), inTime(change.limit), "characters"],
    [countWords(text), inTime(change.word_limit), "words"],
    [Math.max(...lengths), limits.line_chars, "on the longest line"],
    [lengths.length, limits.lines, "lines"],
  ];
  fill(box, sizes.filter(([, most]) => most != null).map(([size, most, what]) =>
    element("span", { class: size > most ? "over" : null }, [`${size} of ${most} ${what}${size > most ? ": over" : ""}`])));
}
