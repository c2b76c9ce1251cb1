// What a reviewer has decided of each changed cue: { kind } and, if picked or edited, { text }.

const MOST_FILES = 20; // whose decisions are kept

/** A cue's number and its change vary with the limits, so a decision belongs to what was said. */
const keyOf = ({ line, source, start, source_start }) => JSON.stringify([line, source_start ?? start, source]);
const offerOf = ({ start, end, text }) => JSON.stringify([start, end, text]);

export class Decisions {
  #state; #undoing = [];

  /** `state.files` is what is remembered: each file's name and decisions, the latest first. */
  constructor(state) {
    this.#state = state;
  }

  get canUndo() {
    return this.#undoing.length > 0;
  }

  /** A file that is opened again has its decisions back, wherever its cues are still the same. */
  turnTo(name) {
    const { files } = this.#state, file = files.find((each) => each.name === name) ?? { name, made: {} };
    this.#state.files = [file, ...files.filter((each) => each !== file)].slice(0, MOST_FILES);
    this.#undoing = [];
  }

  /** To accept one change is not to accept another. */
  of(change) {
    const decision = this.#made[keyOf(change)];
    return decision?.kind === "accepted" && decision.offer !== offerOf(change) ? undefined : decision;
  }

  /** How many of the reviewer's own wordings are of no cue among these. */
  countAside(changes) {
    const keys = new Set(changes.map(keyOf));
    return Object.entries(this.#made).filter(([key, { text }]) => text && !keys.has(key)).length;
  }

  decide(change, decision) {
    this.#undoing.push([change, this.#made[keyOf(change)]]);
    this.#made[keyOf(change)] = { ...decision, offer: offerOf(change) };
  }

  /** Gives the change whose decision was the latest. */
  undo() {
    const [change, earlier] = this.#undoing.pop();
    if (earlier) this.#made[keyOf(change)] = earlier;
    else delete this.#made[keyOf(change)];
    return change;
  }

  /** What the server needs to carry it out, if anything. */
  editOf(change) {
    const { kind, text } = this.of(change) ?? {};
    if (kind === "rejected") return change.rejected;
    return text === undefined ? null : { number: change.number, text };
  }

  /** The cue as it will be downloaded. */
  cueOf(change) {
    const { number, start, end, text } = { ...change, ...this.editOf(change) };
    return { number, start, end, text };
  }

  get #made() {
    return this.#state.files[0].made;
  }
}
