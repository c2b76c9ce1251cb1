import { Answer } from "./answer.js";
import { Budget } from "./budget.js";
import { Diagram, tree } from "./diagrams.js";
import { openFilesInto } from "./files.js";
import { Ladder } from "./ladder.js";
import { Marks } from "./marks.js";
import { Panel } from "./panel.js";
import { countWords, percent, pointsOf, slice } from "./text.js";
import { Words } from "./words.js";

const MOST_WORDS_IN_A_TREE = 100, MOST_WORDS_TO_MARK = 20_000; // more would freeze the page
const listed = (items) => new Intl.ListFormat("en-GB").format(items.filter(Boolean));

export function compress(form) {
  const panel = new Panel(form, { marks: [] });
  const { text: field, manner, model, min_confidence: sureness, guards, free } = form.elements;
  const budget = new Budget(panel), answer = new Answer(panel), marks = new Marks(panel.state);
  const words = new Words(panel.part(".words"), marks, () => panel.refresh());
  const diagram = new Diagram(panel.part(".diagram")), ladder = new Ladder();
  const leastConfidence = () => (!sureness.disabled && Number(sureness.value)) || null;

  function prepare() {
    marks.follow(field.value);
    budget.follow(field.value);
    free.disabled = !marks.any;
    model.disabled = sureness.disabled = manner.value !== "edit"; // the others have one model
    panel.part(".words").inert = words.text !== field.value;
    return !field.value.trim() && "Type or paste a text, or open a file.";
  }

  async function work(ask) {
    const text = field.value, points = pointsOf(text), length = countWords(text);
    if (length > MOST_WORDS_TO_MARK) words.read("", []);
    else if (words.text !== text) {
      const { words: spans } = await ask("playground/words", { text });
      marks.keepOn(spans);
      words.read(text, spans);
      prepare();
    }
    const record = await ladder.recordFor({
      text,
      ...budget.row,
      protect_spans: marks.spans("pinned"),
      drop_spans: marks.spans("banned"),
      style: manner.value,
      model: model.disabled ? null : model.value,
      min_confidence: leastConfidence(),
      guards: guards.checked,
      tree: length <= MOST_WORDS_IN_A_TREE,
    }, ask);
    words.show(record);
    answer.show(record, budget.settle(record));
    const tokens = record.tree?.map(([start, end]) => slice(points, start, end));
    diagram.show(tokens?.length && tree(tokens, record.tree.map(([, , head]) => head)));
  }

  function clear() {
    if (words.text === field.value) words.show();
    else words.read("", []);
    answer.clear();
  }

  function explain(refusal) {
    if (refusal.code !== "infeasible") return null;
    const demands = listed([
      marks.spans("pinned").length && "keeps the pinned words",
      marks.spans("banned").length && "loses the banned words",
      leastConfidence() && `is ${percent(leastConfidence())} sure`,
      guards.checked && "guards the meaning",
    ]);
    const that = demands && ` that ${demands}`;
    const [message, remedies] = budget.explain(refusal, that) ?? [`There is no version${that}.`, {}];
    return [message, marks.any ? { ...remedies, "Free all words": freeAll } : remedies];
  }

  function freeAll() {
    marks.clear();
    words.focusFirst();
    panel.refresh();
  }

  field.addEventListener("beforeinput", () => {
    if (field.selectionEnd - field.selectionStart === field.value.length) marks.clear();
  });
  free.addEventListener("click", freeAll);
  openFilesInto(field);
  panel.start({ prepare, work, clear, explain });
}
