// Every length of a short text in one answer, so that the slider needs no request as it moves.
import { countWords } from "./text.js";

const MOST_WORDS = 100; // a ladder's size is the square of its text's

export class Ladder {
  #key; #rungs;

  /** The record for a row of `compress`. A ladder is worth asking for once only the budget changes. */
  async recordFor(row, ask) {
    const { words, ...others } = row, length = countWords(row.text), key = JSON.stringify(others);
    const isOneLine = !row.text.trim().includes("\n"); // what a table or code is worth depends on the budget
    if (key !== this.#key) [this.#key, this.#rungs] = [key, null];
    else if (words < length && length <= MOST_WORDS && isOneLine) {
      this.#rungs ??= (await ask("compress", { ...others, words: length - 1, ladder: true })).ladder;
      const [best] = this.#rungs.filter(({ text }) => countWords(text) <= words).sort((a, b) => b.score - a.score);
      if (best?.optimal) return best;
    }
    return ask("compress", row);
  }
}
