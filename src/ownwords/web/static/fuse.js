import { Budget } from "./budget.js";
import { sourcesView } from "./sources.js";

export function fuse(panel) {
  const { sentences: field, guards } = panel.elements;
  const budget = new Budget(panel, "fuse"), show = sourcesView(panel);

  function load() {
    const sentences = field.value.split("\n").filter((line) => line.trim());
    budget.load({
      row: { sentences, guards: guards.checked },
      useLadder: true,
      show: (record) => show(sentences, record),
    });
  }

  field.addEventListener("input", () => {
    budget.forget();
    load();
  });
  guards.addEventListener("change", load);
  load();
}
