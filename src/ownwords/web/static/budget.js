// The budget: a number, its unit, and a slider for the number. It is the model's until it is set.
import { countWords, plural, pointsOf } from "./text.js";

const graphemes = (text) => Array.from(new Intl.Segmenter().segment(text)).length;
const chars = (chars_unit, measure) => ({ noun: "character", key: "chars", more: { chars_unit }, measure });
const UNITS = {
  words: { noun: "word", key: "words", measure: countWords },
  chars: chars("code-points", (text) => pointsOf(text).length),
  "utf-16": chars("utf-16", (text) => text.length),
  graphemes: chars("graphemes", graphemes),
  // Only the server can count them, so this is a guess for the slider.
  tokens: { noun: "token", key: "tokens", more: { tokenizer: "wordpiece" }, measure: (x) => Math.ceil(x.length / 4) },
};

export class Budget {
  #panel; #amount; #slider; #auto; #mostWords;
  #text; #unit; #size; // of the input, in that unit
  #wasDragged = false;

  /** The slider stops at `mostWords`, so that it stays fine enough for a long text. */
  constructor(panel, mostWords = Infinity) {
    const { amount, budget, auto } = panel.form.elements;
    [this.#panel, this.#amount, this.#slider, this.#auto] = [panel, amount, budget, auto];
    this.#mostWords = mostWords;
    amount.addEventListener("input", () => (this.#wasDragged = false));
    budget.addEventListener("input", () => {
      amount.value = budget.value;
      this.#wasDragged = true;
    });
    auto.addEventListener("click", () => this.#set(amount.value ? "" : budget.value));
  }

  get row() {
    const { key, more } = this.#unit;
    return this.#amount.value ? { [key]: this.#amount.valueAsNumber, ...more } : {};
  }

  /** A number that was typed holds in another unit, and one that was dragged keeps its share. */
  follow(text) {
    const unit = UNITS[this.#panel.form.elements.unit.value] ?? UNITS.words;
    if (text !== this.#text || unit !== this.#unit) {
      const size = unit.measure(text), isConverted = unit !== this.#unit && this.#wasDragged;
      if (isConverted && this.#amount.value && this.#size) {
        this.#amount.value = Math.max(Math.round((this.#amount.value * size) / this.#size), 1);
      }
      [this.#text, this.#unit, this.#size] = [text, unit, size];
    }
    this.#auto.ariaPressed = !this.#amount.value;
    this.#panel.part(".tokenizer").hidden = unit !== UNITS.tokens;
    this.#place(this.#amount.value || this.#slider.value);
  }

  /** Gives how long a record is beside its input, in each unit that matters. */
  settle({ text, usage }) {
    const isCounted = this.#unit === UNITS.tokens && usage;
    if (isCounted) this.#size = usage.before;
    this.#place(this.#amount.value || this.#unit.measure(text));
    const units = [UNITS.words, this.#unit.key === "chars" ? this.#unit : UNITS.chars];
    const sizes = units.map(({ measure, noun }) => [measure(text), measure(this.#text), noun]);
    if (isCounted) sizes.push([usage.after, usage.before, "token"]);
    return sizes.map(([after, before, noun]) => `${after.toLocaleString("en")} of ${plural(before, noun)}`);
  }

  /** A message and a remedy for a budget that is too small. `keeps` is what the output must do. */
  explain({ code, least }, keeps = "") {
    if (code !== "infeasible" || !least) return null;
    const [asked, needed] = [this.#amount.valueAsNumber, least].map((n) => plural(n, this.#unit.noun));
    const message = `Nothing fits in ${asked}. The shortest version${keeps} has ${needed}.`;
    return [message, { [`Use ${needed}`]: () => this.#set(least) }];
  }

  #set(value) {
    this.#amount.value = value;
    this.#panel.refresh();
  }

  #place(value) {
    const share = Math.min(this.#mostWords / (countWords(this.#text) || 1), 1);
    Object.assign(this.#slider, { max: Math.max(Math.round(share * this.#size), 2), value });
    this.#slider.ariaValueText = plural(this.#slider.valueAsNumber, this.#unit.noun);
  }
}
