import { Budget } from "./budget.js";
import { element } from "./dom.js";
import { sourcesView } from "./sources.js";
import { countWords } from "./text.js";

const LONGEST_SUMMARY = 500; // words, so that the slider stays fine enough for a long document

export function summarize(panel) {
  const { query, add } = panel.elements, fields = panel.querySelector(".documents");
  const budget = new Budget(panel, "summarize"), show = sourcesView(panel);

  function load() {
    const documents = Array.from(fields.querySelectorAll("textarea"), (field) => field.value);
    budget.load({
      row: { documents, query: query.value },
      longest: Math.min(countWords(documents.join(" ")), LONGEST_SUMMARY),
      useLadder: false,
      show: (record) => show(documents, record),
    });
  }

  fields.addEventListener("input", () => {
    budget.forget();
    load();
  });
  query.addEventListener("input", load);
  add.addEventListener("click", () => {
    const field = element("textarea", { rows: 5, dir: "auto" });
    fields.append(element("label", { class: "field" }, [`Document ${fields.children.length + 1}`, field]));
    field.focus();
  });
  load();
}
