import { Budget } from "./budget.js";
import { copyOf, fill } from "./dom.js";
import { openFiles, withoutMark } from "./files.js";
import { announce } from "./notices.js";
import { Panel } from "./panel.js";
import { hue, Sources } from "./sources.js";
import { percent } from "./text.js";

const LONGEST_SLIDE = 500; // words
const LIKELY = 0.5;
const SAMPLES = [
  "A violent storm damaged the old pier at North Quay on Sunday night. The island ferry will use the fish dock "
    + "until May, although there is no shelter there for waiting passengers.",
  "The storm damaged the pier at North Quay, which had stood for a century. Repairs to the pier will cost about "
    + "£2 million. The regional council, which met on Monday, has agreed to pay for the repairs.",
];

export function summarize(form) {
  const panel = new Panel(form, { documents: [...SAMPLES] }), { documents } = panel.state;
  const budget = new Budget(panel, LONGEST_SLIDE), sources = new Sources(panel);
  const { query, model, min_relevance: least, whole_sentences: whole, amount, add } = form.elements;
  const list = panel.part(".documents");

  function fieldFor(text, k) {
    const field = copyOf("document"), [remove, area] = field.querySelectorAll("button, textarea");
    const name = `Document ${k + 1}`;
    field.classList.add(hue(k));
    Object.assign(area, { value: text, id: `document-${k + 1}` });
    Object.assign(field.querySelector("label"), { textContent: name, htmlFor: area.id });
    remove.ariaLabel = `Remove ${name.toLowerCase()}`;
    area.addEventListener("input", () => {
      documents[k] = area.value;
      panel.refresh();
    });
    remove.addEventListener("click", () => {
      documents.splice(k, 1);
      rebuild(Math.min(k, documents.length - 1));
      announce(`${name} is removed.`);
    });
    return field;
  }

  function rebuild(focused) {
    fill(list, documents.map(fieldFor));
    (list.querySelectorAll("textarea")[focused] ?? add).focus();
    panel.refresh();
  }

  function prepare() {
    const text = documents.filter((each) => each.trim()).join("\n\n");
    budget.follow(text);
    least.disabled = !query.value.trim();
    panel.part(".outcome h2").textContent = least.disabled ? "Summary" : "Answer";
    return !text && "Add a document, or open some files.";
  }

  async function work(ask) {
    const question = query.value.trim() || null;
    const row = {
      documents,
      ...budget.row,
      query: question,
      min_relevance: (question && Number(least.value)) || null,
      model: model.value,
      whole_sentences: whole.checked,
    };
    const isLeftToUs = question && !row.min_relevance && !amount.value;
    const record = (isLeftToUs && (await likelyAnswer(row, ask))) || (await ask("summarize", row));
    if (!record.text) record.warning ??= "Nothing is that likely to answer the question.";
    const remarks = documents.map((_, k) => {
      const relevance = record.parts.find(({ document }) => document === k)?.relevance;
      if (!record.spans.some(([source]) => source === k)) return "Gave no word";
      return question && relevance != null && `${percent(relevance)} likely to answer the question`;
    });
    sources.show(documents, record, budget.settle(record), remarks);
  }

  add.addEventListener("click", () => rebuild(documents.push("") - 1));
  openFiles(panel.part(".inputs"), (text) => {
    const own = documents.filter((each) => each.trim() && !SAMPLES.includes(each));
    documents.splice(0, Infinity, ...own, withoutMark(text).replace(/\r\n?/g, "\n"));
    rebuild();
  });
  fill(list, documents.map(fieldFor));
  panel.start({ prepare, work, clear: () => sources.clear(), explain: (refusal) => budget.explain(refusal) });
}

/** Only what is likely to answer, which the default budget would bury. There may be no such thing. */
async function likelyAnswer(row, ask) {
  try {
    const record = await ask("summarize", { ...row, min_relevance: LIKELY });
    return record.text ? record : null;
  } catch (refusal) {
    if (refusal.code === "model") return null; // the server has no reranker
    throw refusal;
  }
}
