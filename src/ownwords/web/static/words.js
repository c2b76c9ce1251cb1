// The input as words to pin or ban. They are one tab stop, and arrows move among them.
import { element, fill } from "./dom.js";
import { fateOf, fatesOf, pointsOf, slice, struck } from "./text.js";

const NEXT = new Map([[undefined, "pinned"], ["pinned", "banned"], ["banned", undefined]]);
const SHORTCUTS = new Map([["p", "pinned"], ["b", "banned"]]);

export class Words {
  #box; #marks; #changed; #points = []; #fates;
  #parts = []; // the words and what lies between them
  #words = [];
  text = "";

  constructor(box, marks, changed) {
    [this.#box, this.#marks, this.#changed] = [box, marks, changed];
    box.addEventListener("click", (event) => {
      const word = this.#words.find(({ node }) => node === event.target.closest(".word"));
      if (word) this.#mark(word, NEXT.get(marks.at(word.start)));
    });
    box.addEventListener("keydown", (event) => this.#pressed(event));
  }

  /** `spans` are the server's words. */
  read(text, spans) {
    [this.text, this.#points, this.#parts] = [text, pointsOf(text), []];
    const add = (end, isWord) => {
      const start = this.#parts.at(-1)?.end ?? 0;
      const node = element("span", isWord ? { role: "button", tabindex: -1 } : {});
      if (end > start) this.#parts.push({ start, end, isWord, node });
    };
    for (const [start, end] of spans) {
      add(start, false);
      add(end, true);
    }
    add(this.#points.length, false);
    this.#words = this.#parts.filter(({ isWord }) => isWord);
    if (this.#words.length) this.#words[0].node.tabIndex = 0;
    this.show();
    fill(this.#box, this.#parts.map(({ node }) => node));
  }

  /** With no record, nothing is struck out. */
  show(record) {
    this.#fates = fatesOf(this.#points, record?.spans ?? [[0, this.#points.length]], record?.doubts);
    for (const part of this.#parts) this.#paint(part);
  }

  focusFirst() {
    if (this.#words.length) this.#focus(this.#words[0]);
  }

  #paint(part) {
    const { start, end, isWord, node } = part;
    const fates = this.#fates.subarray(start, end), mark = isWord && this.#marks.at(start);
    const look = `${fates.join("")} ${mark}`;
    if (look === part.look) return;
    part.look = look;
    fill(node, struck(this.#points, this.#fates, { start, end }));
    if (!isWord) return;
    node.className = `word ${mark ?? ""}`;
    node.ariaLabel = `${slice(this.#points, start, end)}, ${mark ?? fateOf(fates)}`;
  }

  #mark(word, kind) {
    this.#marks.set(word.start, word.end, kind);
    this.#focus(word);
    this.#paint(word);
    this.#changed();
  }

  #focus(word) {
    this.#box.querySelector('[tabindex="0"]').tabIndex = -1;
    word.node.tabIndex = 0;
    word.node.focus();
  }

  /** The nearest word on the line above or below. */
  #across(at, step) {
    const boxOf = (k) => this.#words[k].node.getBoundingClientRect(), here = boxOf(at);
    const isPast = (box) => step * (box.left - here.left) > -here.width / 2;
    let k = at;
    while (this.#words[k + step] && boxOf(k).top === here.top) k += step;
    while (this.#words[k + step] && boxOf(k + step).top === boxOf(k).top && !isPast(boxOf(k))) k += step;
    return k;
  }

  #pressed(event) {
    const at = this.#words.findIndex(({ node }) => node === event.target);
    if (at < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
    const word = this.#words[at], mark = this.#marks.at(word.start);
    const move = {
      ArrowLeft: () => at - 1,
      ArrowRight: () => at + 1,
      ArrowUp: () => this.#across(at, -1),
      ArrowDown: () => this.#across(at, 1),
      Home: () => 0,
      End: () => this.#words.length - 1,
    }[event.key];
    const shortcut = SHORTCUTS.get(event.key.toLowerCase());
    if (move) this.#focus(this.#words[move()] ?? word);
    else if (event.key === "Enter" || event.key === " ") this.#mark(word, NEXT.get(mark));
    else if (shortcut) this.#mark(word, mark === shortcut ? undefined : shortcut);
    else return;
    event.preventDefault();
  }
}
