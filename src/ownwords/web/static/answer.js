// An output: its text, its size, its confidence, and a button that copies it.
import { fill } from "./dom.js";
import { announce } from "./notices.js";
import { percent } from "./text.js";

const DOUBTFUL = 0.7;
const LONGEST_SPOKEN = 400; // characters

export class Answer {
  #panel; #text = "";

  constructor(panel) {
    this.#panel = panel;
    panel.form.elements.copy.addEventListener("click", () => this.#copy());
  }

  show({ text, optimal, score, confidence, warning }, sizes, nodes = [text]) {
    const part = (selector) => this.#panel.part(selector);
    const facts = [...sizes, ...(optimal && score !== undefined ? ["proved the model’s best"] : [])];
    const sureness = confidence === undefined || !text ? "" : wordsFor(confidence);
    this.#put(text, nodes);
    part(".facts").textContent = facts.join(" · ");
    part(".warning").textContent = warning ?? "";
    part(".confidence").hidden = !sureness;
    part(".confidence meter").value = confidence ?? 0;
    part(".confidence span").textContent = sureness;
    announce([text.length <= LONGEST_SPOKEN ? text : "Done.", `${sizes[0]}.`, sureness, warning].join(" "));
  }

  clear() {
    this.#put("", []);
  }

  #put(text, nodes) {
    this.#text = text;
    fill(this.#panel.part(".result"), nodes).classList.toggle("long", text.length > LONGEST_SPOKEN);
    this.#panel.form.elements.copy.textContent = "Copy";
  }

  async #copy() {
    const { copy } = this.#panel.form.elements;
    try {
      await navigator.clipboard.writeText(this.#text);
      copy.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(this.#panel.part(".result")); // plain HTTP has no clipboard
      copy.textContent = "Selected";
    }
    announce(`${copy.textContent}.`);
  }
}

function wordsFor(confidence) {
  if (confidence === 1) return "No sentence was cut";
  return `${percent(confidence)} likely to be publishable${confidence < DOUBTFUL ? ": check the cuts" : ""}`;
}
