// The list of changed cues, the one in hand, and the keys and buttons that decide it.
import { KINDS, oneLine, showCue, showFit, STATUSES, sureness } from "./cue.js";
import { element, fill } from "./dom.js";
import { announce } from "./notices.js";
import { plural } from "./text.js";

const BUTTONS = { a: "accept", r: "reject", e: "edit", u: "undo", j: "next", k: "previous" };
const STEPS = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity };

export class Desk {
  #panel; #decisions; #list; #editor;
  #changes = []; #limits;

  /** `panel.state` has `at`, the place in the list, and `draft`, an unfinished edit of that cue. */
  constructor(panel, decisions) {
    [this.#panel, this.#decisions] = [panel, decisions];
    [this.#list, this.#editor] = [panel.part(".changes"), panel.part(".editor textarea")];
    const actions = {
      accept: () => this.#decide({ kind: "accepted" }),
      reject: () => this.#decide({ kind: "rejected" }),
      edit: () => this.#edit(decisions.cueOf(this.#change).text),
      undo: () => decisions.canUndo && this.#go(this.#changes.indexOf(decisions.undo()), "Undone."),
      next: () => this.#go(panel.state.at + 1),
      previous: () => this.#go(panel.state.at - 1),
      done: () => this.#finishEdit(),
      cancel: () => this.#go(panel.state.at),
    };
    for (const [name, act] of Object.entries(actions)) panel.form.elements[name].addEventListener("click", act);
    panel.part(".alternatives").addEventListener("click", ({ target }) => this.#pick(target.closest("button")?.value));
    this.#list.addEventListener("click", ({ target }) => {
      const option = target.closest("li");
      if (option) this.#go(Array.from(this.#list.children).indexOf(option));
    });
    this.#editor.addEventListener("input", () => this.#edit(this.#editor.value));
    addEventListener("keydown", (event) => this.#pressed(event));
  }

  get edits() {
    return this.#changes.map((change) => this.#decisions.editOf(change)).filter(Boolean);
  }

  show({ changes, limits }) {
    const { state } = this.#panel, { draft } = state;
    [this.#changes, this.#limits] = [changes, limits];
    this.#panel.part(".desk").hidden = this.#panel.part(".progress").hidden = !changes.length;
    fill(this.#list, changes.map((change) => this.#option(change)));
    if (!changes.length) return;
    const drafted = changes.findIndex(({ line, source }) => line === draft?.line && source === draft.source);
    state.at = drafted < 0 ? Math.min(state.at, changes.length - 1) : drafted;
    state.draft = drafted < 0 ? null : draft;
    this.#paint();
  }

  get #change() {
    return this.#changes[this.#panel.state.at];
  }

  #option(change) {
    const kind = this.#decisions.of(change)?.kind;
    return element("li", { role: "option", id: `cue-${change.number}`, class: kind, "aria-selected": false }, [
      element("b", {}, [`${change.number}`]),
      element("span", { dir: "auto" }, [oneLine(this.#decisions.cueOf(change).text)]),
      element("small", {}, [KINDS[kind] ?? (sureness(change) || STATUSES[change.status])]),
    ]);
  }

  #decide(decision) {
    const { at } = this.#panel.state, change = this.#change, isOpen = (each) => !this.#decisions.of(each);
    this.#decisions.decide(change, decision);
    this.#list.children[at].replaceWith(this.#option(change));
    const later = this.#changes.findIndex((each, k) => k > at && isOpen(each));
    const next = later < 0 ? this.#changes.findIndex(isOpen) : later;
    const said = `Cue ${change.number}: ${KINDS[decision.kind]}.${next < 0 ? " All are reviewed." : ""}`;
    this.#go(next < 0 ? at : next, said);
  }

  #pick(k) {
    const other = this.#change.alternatives?.[k];
    if (other) this.#decide({ kind: "picked", text: other.text });
  }

  #edit(text) {
    const { line, source } = this.#change;
    this.#panel.state.draft = { line, source, text };
    this.#paint();
    this.#editor.focus();
  }

  #finishEdit() {
    const text = this.#editor.value.split("\n").map((line) => line.trim()).filter(Boolean).join("\n");
    const fault = text ? text.includes("-->") && "A cue cannot hold “-->”." : "A cue needs some text.";
    this.#editor.setCustomValidity(fault || "");
    if (this.#editor.reportValidity()) this.#decide({ kind: "edited", text });
  }

  #go(to, said = "") {
    // The editor and the alternatives do not outlast their cue.
    if (document.activeElement.closest(".editor, .alternatives")) this.#list.focus({ preventScroll: true });
    Object.assign(this.#panel.state, { at: Math.min(Math.max(to, 0), this.#changes.length - 1), draft: null });
    this.#paint();
    const change = this.#change, { text } = this.#decisions.cueOf(change);
    announce(`${said} Cue ${change.number}. ${sureness(change)} Was: ${change.source} Now: ${text}`);
  }

  #paint() {
    const panel = this.#panel, decisions = this.#decisions, change = this.#change, { at, draft } = panel.state;
    const [before, after] = [change.before, change.after].map((neighbour) => {
      const changed = this.#changes.find(({ number }) => number === neighbour?.number);
      return changed ? decisions.cueOf(changed) : neighbour;
    });
    const cue = decisions.cueOf(change), limits = this.#limits;
    showCue(panel.part(".cue"), { change, decision: decisions.of(change), cue, before, after, limits });
    panel.part(".cue").classList.toggle("editing", Boolean(draft));
    panel.part(".actions").inert = Boolean(draft);
    this.#editor.setCustomValidity("");
    if (draft) {
      if (this.#editor.value !== draft.text) this.#editor.value = draft.text;
      showFit(panel.part(".fit"), { ...change, text: draft.text }, change, limits);
    }
    this.#select(at);
    const done = this.#changes.filter((each) => decisions.of(each)).length, count = this.#changes.length;
    Object.assign(panel.part("progress"), { max: count, value: done });
    panel.part(".progress span").textContent = `${done.toLocaleString("en")} of ${plural(count, "change")} reviewed`;
    panel.form.elements.undo.ariaDisabled = !decisions.canUndo;
    panel.save();
  }

  #select(at) {
    const list = this.#list, option = this.#option(this.#change);
    list.querySelector('[aria-selected="true"]')?.setAttribute("aria-selected", false);
    list.children[at].replaceWith(option);
    option.ariaSelected = true;
    list.setAttribute("aria-activedescendant", option.id);
    // Not scrollIntoView, which would scroll the page as well.
    const lowest = option.offsetTop + option.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), option.offsetTop);
  }

  #pressed(event) {
    const { form, state } = this.#panel, { key, target } = event, button = BUTTONS[key.toLowerCase()];
    if (form.hidden || form.dataset.state !== "done" || !this.#change || event.isComposing) return;
    if (target === this.#editor && key === "Escape") form.elements.cancel.click();
    else if (target === this.#editor && key === "Enter" && !event.shiftKey) form.elements.done.click();
    else if (event.ctrlKey || event.metaKey || event.altKey) return;
    else if (state.draft || target.matches('textarea, select, [type="number"]')) return;
    else if (target === this.#list && key in STEPS) this.#go(state.at + STEPS[key]);
    else if (button) form.elements[button].click();
    else if (/^[1-9]$/.test(key)) this.#pick(key - 1);
    else return;
    event.preventDefault();
  }
}
