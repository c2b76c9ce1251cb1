// The card that holds an output: its text, its size, and a button that copies it.
import { fill } from "./dom.js";
import { countWords, plural, pointsOf } from "./text.js";

/** Gives `show(record, wordsIn, nodes)`, which hides the card when there is no output. */
export function answerCard(panel) {
  const [card, result, facts] = [".answer", ".result", ".facts"].map((x) => panel.querySelector(x));
  const { copy } = panel.elements;
  card.hidden = true;
  copy.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(result.textContent);
      copy.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(result); // plain HTTP from another machine has no clipboard
      copy.textContent = "Selected";
    }
  });
  return (record, wordsIn, nodes) => {
    card.hidden = !record?.text.trim();
    copy.textContent = "Copy";
    fill(result, record ? (nodes ?? [record.text]) : []);
    if (!record) return;
    facts.textContent = [
      `${countWords(record.text)} of ${plural(wordsIn, "word")}`,
      plural(pointsOf(record.text).length, "character"),
      record.optimal && record.score !== undefined && "proved the model’s best of this length",
      record.confidence < 1 && `${Math.floor(100 * record.confidence)}% likely to be publishable`,
      record.warning,
    ].filter(Boolean).join(" · ");
  };
}
