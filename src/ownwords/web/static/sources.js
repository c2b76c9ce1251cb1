// An output made from several texts, with each word in the colour of the text that it came from.
import { Answer } from "./answer.js";
import { element, fill } from "./dom.js";
import { countWords, fatesOf, plural, pointsOf, slice, struck } from "./text.js";

const HUES = 6;
const PIECE = /[\p{L}\p{M}\p{N}]+|\S/gu, LETTER = /[\p{L}\p{N}]/u;
const LONGEST_CUT = 40, ENDS_OF_A_CUT = 8; // in words
export const hue = (source) => `hue-${source % HUES}`;

export class Sources {
  #answer; #list;

  constructor(panel) {
    [this.#answer, this.#list] = [new Answer(panel), panel.part(".sources")];
  }

  /** The record's spans are [source, start, end]. `remarks` has what to say of each source. */
  show(texts, record, sizes, remarks) {
    const sources = texts.map(pointsOf);
    this.#answer.show(record, sizes, coloured(record, sources));
    fill(this.#list, sources.flatMap((points, k) => (texts[k].trim() ? [item(points, k, record, remarks[k])] : [])));
  }

  clear() {
    this.#answer.clear();
    fill(this.#list, []);
  }
}

function item(points, source, { spans, doubts = [] }, remark) {
  const own = (all) => all.filter(([k]) => k === source).map(([, ...span]) => span);
  const keep = (text) => element("span", { class: "from" }, [text]);
  const nodes = struck(points, fatesOf(points, own(spans), own(doubts)), { keep, cut: abridged });
  return element("li", { class: hue(source), value: source + 1 }, [
    element("p", { class: "prose", dir: "auto" }, nodes),
    ...(remark ? [element("p", { class: "remark" }, [remark])] : []),
  ]);
}

function abridged(cut) {
  if (countWords(cut) <= LONGEST_CUT) return cut;
  const words = cut.split(/\s+/), hidden = plural(words.length - 2 * ENDS_OF_A_CUT, "word");
  return [...words.slice(0, ENDS_OF_A_CUT), `[… ${hidden} …]`, ...words.slice(-ENDS_OF_A_CUT)].join(" ");
}

function coloured({ text, spans }, sources) {
  const runs = [];
  let at = 0;
  for (const [source, start, end] of spans) {
    for (const piece of slice(sources[source], start, end).match(PIECE) ?? []) {
      at = after(piece, text, at);
    }
    if (runs.at(-1)?.source === source) runs.at(-1).end = at;
    else runs.push({ source, start: runs.at(-1)?.end ?? 0, end: at });
  }
  if (!runs.length) return [text];
  runs.at(-1).end = text.length;
  return runs.flatMap(({ source, start, end }) => {
    const [, gap, run] = text.slice(start, end).match(/^(\s*)(.*)$/su);
    const number = LETTER.test(run) ? source + 1 : null;
    return [gap, element("span", { class: `from ${hue(source)}`, "data-number": number }, [run])];
  });
}

/** Where a piece of the input ends in the output, which may have changed its case or an a/an. */
function after(piece, text, at) {
  const filler = LETTER.test(piece) ? /[\s\p{P}]/u : /\s/;
  let start = at;
  while (filler.test(text.charAt(start))) start++;
  const article = /^an?$/i.test(piece) && text.slice(start, start + 3).match(/^an?\b/i);
  if (article) return start + article[0].length;
  const isHere = text.slice(start, start + piece.length).toLowerCase() === piece.toLowerCase();
  return isHere ? start + piece.length : at;
}
