import { Budget } from "./budget.js";
import { openFilesInto } from "./files.js";
import { Panel } from "./panel.js";
import { Sources } from "./sources.js";

export function fuse(form) {
  const panel = new Panel(form), budget = new Budget(panel), sources = new Sources(panel);
  const { sentences: field, saying, min_confidence: sureness, guards } = form.elements;

  function prepare() {
    budget.follow(field.value);
    return !field.value.trim() && "Type two or more sentences about one event, one a line.";
  }

  async function work(ask) {
    const sentences = field.value.split("\n").filter((line) => line.trim());
    const record = await ask("fuse", {
      sentences,
      ...budget.row,
      union: saying.value === "union",
      min_confidence: Number(sureness.value) || null,
      guards: guards.checked,
    });
    const remarks = sentences.map((_, k) => record.unused.includes(k) && "Gave no word");
    sources.show(sentences, record, budget.settle(record), remarks);
  }

  openFilesInto(field);
  panel.start({ prepare, work, clear: () => sources.clear(), explain: (refusal) => budget.explain(refusal) });
}
