import { asker } from "./client.js";
import { drawLinks } from "./diagrams.js";
import { element, fill } from "./dom.js";
import { pointsOf, slice } from "./text.js";

export function align(panel) {
  const { source, target, possible } = panel.elements;
  const ask = asker(panel, "align/changes"), card = panel.querySelector(".answer");
  card.hidden = true;

  function load() {
    const row = { source: source.value, target: target.value, possible: possible.checked };
    ask(row, (record) => {
      card.hidden = !record;
      if (!record) return;
      const tokens = ["source", "target"].map((side) => {
        const points = pointsOf(row[side]);
        fill(card.querySelector(`.${side}`), marked(points, record[`${side}_changes`]));
        return record[`${side}_tokens`].map((span) => slice(points, ...span));
      });
      drawLinks(card.querySelector(".diagram"), ...tokens, record.links);
    });
  }

  panel.addEventListener("input", load);
  load();
}

function marked(points, stretches) {
  return stretches.flatMap(({ start, end, kind, number, meaning, case: isCase }, k) => {
    const gap = slice(points, stretches[k - 1]?.end ?? 0, start), text = slice(points, start, end);
    if (kind === "same") return [gap, text];
    const tag = { dropped: "del", added: "ins" }[kind] ?? "span";
    const remark = meaning?.join(", ") ?? (isCase ? "case" : null);
    const attributes = {
      class: kind.replace(" and ", " ") + (meaning ? " meaning" : isCase ? " case" : ""),
      title: remark ? `${kind}: ${remark}` : kind,
      "data-number": number,
    };
    return [gap, element(tag, attributes, [text])];
  });
}
