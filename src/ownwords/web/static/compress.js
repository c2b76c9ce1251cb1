import { answerCard } from "./answer.js";
import { Budget } from "./budget.js";
import { drawTree } from "./diagrams.js";
import { countWords, pointsOf, slice } from "./text.js";
import { Words } from "./words.js";

const LONGEST_LADDER = 250; // words; a ladder's size is the square of the text's

export function compress(panel) {
  const { text: field, manner, guards, free } = panel.elements;
  const budget = new Budget(panel, "compress"), showAnswer = answerCard(panel);
  const words = new Words(panel.querySelector(".words"), load);

  function load() {
    const text = field.value, longest = countWords(text), points = pointsOf(text);
    const keep = words.marked("pinned", text), drop = words.marked("banned", text);
    free.hidden = !keep.length && !drop.length;
    budget.load({
      row: { text, keep, drop, style: manner.value, guards: guards.checked, tree: true },
      longest,
      useLadder: longest <= LONGEST_LADDER,
      show(record) {
        words.show(text, record?.spans);
        showAnswer(record, longest);
        const tree = record?.tree ?? [];
        const tokens = tree.map(([start, end]) => slice(points, start, end));
        drawTree(panel.querySelector(".diagram"), tokens, tree.map(([, , head]) => head));
      },
    });
  }

  field.addEventListener("input", () => {
    budget.forget();
    load();
  });
  for (const control of [manner, guards]) control.addEventListener("change", load);
  free.addEventListener("click", () => words.freeAll());
  load();
}
