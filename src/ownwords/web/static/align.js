import { Diagram, links } from "./diagrams.js";
import { element, fill } from "./dom.js";
import { openFilesInto } from "./files.js";
import { announce } from "./notices.js";
import { Panel } from "./panel.js";
import { plural, pointsOf, slice } from "./text.js";

const SIDES = ["source", "target"];

export function align(form) {
  const panel = new Panel(form), diagram = new Diagram(panel.part(".diagram"));
  const { source, target, possible } = form.elements;

  async function work(ask) {
    const row = { source: source.value, target: target.value, possible: possible.checked };
    const record = await ask("align/changes", row);
    const tokens = SIDES.map((side) => {
      const points = pointsOf(row[side]);
      fill(panel.part(`.${side}`), marked(points, record[`${side}_changes`]));
      return record[`${side}_tokens`].map((span) => slice(points, ...span));
    });
    diagram.show(links(...tokens, record.links));
    announce((panel.part(".facts").textContent = counted(record)));
  }

  [source, target].forEach(openFilesInto);
  panel.start({
    prepare: () => !(source.value.trim() && target.value.trim()) && "Give both texts, to see what changed.",
    work,
    clear: () => SIDES.forEach((side) => fill(panel.part(`.${side}`), [])),
  });
}

/** A change that has a number is on both sides. */
function counted({ source_changes, target_changes }) {
  const changed = [...source_changes, ...target_changes].filter(({ kind }) => kind !== "same");
  const count = (changes) => new Set(changes.map((change) => change.number ?? change)).size;
  const weighty = count(changed.filter(({ meaning }) => meaning));
  if (!changed.length) return "No changes";
  return plural(count(changed), "change") + (weighty ? `, ${weighty} of a number, name, denial or modal` : "");
}

function marked(points, stretches) {
  return stretches.flatMap(({ start, end, kind, number, meaning, case: isCase }, k) => {
    const gap = slice(points, stretches[k - 1]?.end ?? 0, start), text = slice(points, start, end);
    if (kind === "same") return [gap, text];
    const tag = { dropped: "del", added: "ins" }[kind] ?? "mark";
    const remark = meaning?.join(", ") ?? (isCase ? "case" : null);
    const attributes = {
      class: kind.replace(" and ", " ") + (meaning ? " meaning" : isCase ? " case" : ""),
      title: remark ? `${kind}: ${remark}` : kind,
      "data-number": number,
    };
    return [gap, element(tag, attributes, [text])];
  });
}
