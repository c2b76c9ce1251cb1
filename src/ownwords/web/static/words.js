// The input as words to pin or ban. They are one tab stop, and arrows move among them.
import { element, fill } from "./dom.js";
import { covered, pointsOf, slice, struck } from "./text.js";

const WORD = /[\p{L}\p{N}\p{S}#@](?:(?:(?!--|\.\.)[^\s—–…])*[\p{L}\p{N}\p{S}\p{M}%])?/gu;
const NEXT = new Map([[undefined, "pinned"], ["pinned", "banned"], ["banned", undefined]]);
const SHORTCUTS = new Map([["p", "pinned"], ["b", "banned"]]);

export class Words {
  #box; #changed; #text; #points;
  #parts = []; // the words and what lies between them
  #words = [];
  #marks = new Map(); // by the word in lower case, as the server matches phrases

  constructor(box, changed) {
    this.#box = box;
    this.#changed = changed;
    box.addEventListener("click", (event) => {
      const word = this.#words.find(({ node }) => node.contains(event.target));
      if (word) this.#mark(word, NEXT.get(this.#marks.get(word.key)));
    });
    box.addEventListener("keydown", (event) => this.#pressed(event));
  }

  /** Those that `text` still has. */
  marked(mark, text) {
    const present = new Set(text.match(WORD)?.map((word) => word.toLowerCase()));
    return [...this.#marks.keys()].filter((key) => this.#marks.get(key) === mark && present.has(key));
  }

  freeAll() {
    this.#marks.clear();
    this.#paintMarks();
    this.#words[0] && this.#focus(this.#words[0]);
    this.#changed();
  }

  /** With no `spans`, nothing is struck out. */
  show(text, spans) {
    if (text !== this.#text) this.#build(text);
    const isKept = covered(this.#points, spans ?? [[0, this.#points.length]]);
    for (const part of this.#parts) {
      const state = isKept.subarray(part.start, part.end).join("");
      if (state !== part.state) fill(part.node, struck(this.#points, isKept, part.start, part.end));
      part.state = state;
    }
    this.#paintMarks();
  }

  #build(text) {
    [this.#text, this.#points, this.#parts] = [text, pointsOf(text), []];
    let units = 0;
    const add = (piece, key) => {
      const start = this.#parts.at(-1)?.end ?? 0;
      const node = element("span", key ? { role: "button", tabindex: -1 } : {});
      this.#parts.push({ start, end: start + pointsOf(piece).length, key, node });
      units += piece.length;
    };
    for (const match of text.matchAll(WORD)) {
      add(text.slice(units, match.index));
      add(match[0], match[0].toLowerCase());
    }
    add(text.slice(units));
    this.#words = this.#parts.filter(({ key }) => key);
    if (this.#words.length) this.#words[0].node.tabIndex = 0;
    fill(this.#box, this.#parts.map(({ node }) => node));
  }

  #paintMarks() {
    for (const { node, key, start, end, state } of this.#words) {
      const mark = this.#marks.get(key);
      const name = [slice(this.#points, start, end), mark ?? (state.includes("1") ? "kept" : "cut")];
      node.className = `word ${mark ?? ""}`;
      node.setAttribute("aria-label", name.join(", "));
    }
  }

  #mark(word, mark) {
    if (mark) this.#marks.set(word.key, mark);
    else this.#marks.delete(word.key);
    this.#focus(word);
    this.#paintMarks();
    this.#changed();
  }

  #focus(word) {
    this.#box.querySelector('[tabindex="0"]').tabIndex = -1;
    word.node.tabIndex = 0;
    word.node.focus();
  }

  #pressed(event) {
    const at = this.#words.findIndex(({ node }) => node === event.target);
    if (at < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
    const word = this.#words[at], mark = this.#marks.get(word.key);
    const places = {
      ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1,
      Home: 0, End: this.#words.length - 1,
    };
    const shortcut = SHORTCUTS.get(event.key.toLowerCase());
    if (event.key in places) this.#focus(this.#words[places[event.key]] ?? word);
    else if (event.key === "Enter" || event.key === " ") this.#mark(word, NEXT.get(mark));
    else if (shortcut) this.#mark(word, mark === shortcut ? undefined : shortcut);
    else return;
    event.preventDefault();
  }
}
