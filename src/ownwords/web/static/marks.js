// Pins and bans. Each is [start, end, kind]: of one place in one text, and not of a spelling.
import { pointsOf } from "./text.js";

export class Marks {
  #state; #text;

  /** `state.marks` is what is remembered. */
  constructor(state) {
    this.#state = state;
  }

  get any() {
    return this.#state.marks.length > 0;
  }

  spans(kind) {
    return this.#state.marks.filter((mark) => mark[2] === kind).map(([start, end]) => [start, end]);
  }

  at(start) {
    return this.#state.marks.find((mark) => mark[0] === start)?.[2];
  }

  set(start, end, kind) {
    this.#keepOnly((mark) => mark[0] !== start);
    if (kind) this.#state.marks.push([start, end, kind]);
  }

  clear() {
    this.#state.marks = [];
  }

  /** They move with their words through an edit. A text that is mostly new has none. */
  follow(text) {
    if (this.any && text !== (this.#text ??= text)) {
      const [old, now] = [this.#text, text].map(pointsOf), most = Math.min(old.length, now.length);
      let head = 0, tail = 0;
      while (head < most && old[head] === now[head]) head++;
      while (head + tail < most && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
      const shift = now.length - old.length, isAnEdit = 2 * (head + tail) >= most;
      this.#keepOnly(([start, end]) => isAnEdit && (end <= head || start >= old.length - tail));
      this.#state.marks = this.#state.marks.map(([start, end, kind]) =>
        (end <= head ? [start, end, kind] : [start + shift, end + shift, kind]));
    }
    this.#text = text;
  }

  /** An edit may have made a marked word part of another. */
  keepOn(words) {
    const ends = new Map(words);
    this.#keepOnly(([start, end]) => ends.get(start) === end);
  }

  #keepOnly(isGood) {
    this.#state.marks = this.#state.marks.filter(isGood);
  }
}
