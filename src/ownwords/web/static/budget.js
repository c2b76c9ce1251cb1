// The budget slider. It walks one ladder where it can, and otherwise asks as it moves.
import { asker } from "./client.js";
import { countWords, plural } from "./text.js";

export class Budget {
  #slider; #count; #ask; #job;
  #ladder = null; // its rungs as [words, record], shortest first, and how to show one
  #wanted = null; // what the user chose; until then the model chooses

  constructor(panel, route) {
    this.#slider = panel.elements.budget;
    this.#count = panel.querySelector(".count");
    this.#ask = asker(panel, route);
    this.#slider.addEventListener("input", () => this.#moved());
  }

  /** Leave the length of the next result to the model. */
  forget() {
    this.#wanted = null;
  }

  /** `show` gets a record now and at each move, or null after an error. */
  load({ row, longest, useLadder, show }) {
    this.#job = { row, useLadder, show };
    if (!useLadder) {
      this.#ladder = null;
      this.#place(1, longest, this.#wanted ?? this.#slider.valueAsNumber);
      this.#askForOne();
      return;
    }
    this.#ask({ ...row, ladder: true }, (record) => {
      const rungs = record?.ladder?.length ? record.ladder : [record];
      this.#ladder = record && { show, rungs: rungs.map((rung) => [countWords(rung.text), rung]) };
      if (!record) {
        this.#place(0, 0, 0);
        show(null);
        return;
      }
      for (const rung of rungs) rung.warning ??= record.warning;
      const lengths = this.#ladder.rungs.map(([words]) => words);
      this.#place(lengths[0], lengths.at(-1), this.#wanted ?? countWords(record.text));
      this.#showRung();
    });
  }

  #moved() {
    this.#wanted = this.#slider.valueAsNumber;
    this.#label();
    if (!this.#job.useLadder) this.#askForOne();
    else if (this.#ladder) this.#showRung();
  }

  #showRung() {
    const { show, rungs } = this.#ladder;
    show(rungs.findLast(([words]) => words <= this.#slider.valueAsNumber)[1]);
  }

  #askForOne() {
    const { row, show } = this.#job;
    this.#ask({ ...row, words: this.#wanted }, (record) => {
      if (record && this.#wanted === null) {
        this.#place(1, Number(this.#slider.max), countWords(record.text));
      }
      show(record);
    });
  }

  #place(shortest, longest, value) {
    const [min, max] = [Math.min(shortest, longest), longest];
    Object.assign(this.#slider, { min, max, value, disabled: min === max });
    this.#label();
  }

  #label() {
    this.#count.textContent = plural(this.#slider.valueAsNumber, "word");
    this.#slider.setAttribute("aria-valuetext", this.#count.textContent);
  }
}
