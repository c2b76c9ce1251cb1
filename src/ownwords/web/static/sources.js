// An output made from several texts, with each word in the colour of the text that it came from.
import { answerCard } from "./answer.js";
import { element, fill } from "./dom.js";
import { countWords, covered, pointsOf, slice, struck } from "./text.js";

const HUES = 6;
const PIECE = /[\p{L}\p{M}]+|\S/gu;
const hue = (source) => `hue-${source % HUES}`;

/** Gives `show(texts, record)`, for a record whose spans are `[source, start, end]`. */
export function sourcesView(panel) {
  const showAnswer = answerCard(panel), list = panel.querySelector(".sources");
  return (texts, record) => {
    const sources = texts.map(pointsOf);
    showAnswer(record, countWords(texts.join(" ")), record && coloured(record, sources));
    fill(list, record ? sources.flatMap((points, k) => (texts[k].trim() ? [item(points, k, record)] : [])) : []);
  };
}

function item(points, source, record) {
  const spans = record.spans.filter(([k]) => k === source).map(([, ...span]) => span);
  const tinted = (text) => element("span", { class: "from" }, [text]);
  const nodes = struck(points, covered(points, spans), 0, points.length, tinted);
  return element("li", { class: `prose ${hue(source)}`, value: source + 1, dir: "auto" }, nodes);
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
    const number = /[\p{L}\p{N}]/u.test(run) ? source + 1 : null;
    return [gap, element("span", { class: `from ${hue(source)}`, "data-number": number }, [run])];
  });
}

/** Where a piece of the input ends in the output, which may have changed its case or an a/an. */
function after(piece, text, at) {
  let start = at;
  while (/\s/.test(text.charAt(start))) start++;
  const article = /^an?$/i.test(piece) && text.slice(start, start + 3).match(/^an?\b/i);
  if (article) return start + article[0].length;
  const isHere = text.slice(start, start + piece.length).toLowerCase() === piece.toLowerCase();
  return isHere ? start + piece.length : at; // Markdown's escapes are not in the output
}
