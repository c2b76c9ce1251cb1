// A tab's form, which is remembered, and its one outcome, which is always that of the form as it is.
//
// `data-state` says which: idle (there is nothing to ask), stale (it has just changed), working,
// done or failed. The style sheet shows the answer or the notice by that.
import { post, Refusal } from "./client.js";
import { element, fill } from "./dom.js";
import { recall, remember } from "./memory.js";
import { announce, inTermsOf, labelOf, mayPass, tell } from "./notices.js";

const PAUSES = [25, 300]; // milliseconds of quiet before a request: longer after a slower answer
const STALE = 600; // for which an old answer may stay, dimmed
const MODELS = { own: "This server’s own", default: "Default", accurate: "Accurate (slower)" };
let settings; // the server's

export class Panel {
  #tab; #latest; #timers = []; #took = 0; #isSetUp = false;

  /** `own` is the tab's state beside its named controls, as it starts. */
  constructor(form, own = {}) {
    this.form = form;
    this.state = { ...own, controls: {}, ...recall(form.id) };
    for (const control of this.#controls) {
      const property = propertyOf(control);
      control[property] = this.state.controls[control.name] ?? control[property];
    }
  }

  part(selector) {
    return this.form.querySelector(selector);
  }

  /**
   * `tab.prepare()` follows the form at once, and gives a hint if there is nothing to ask.
   * `tab.work(ask)` asks and shows. `tab.clear()` takes down what that showed.
   * `tab.explain(refusal)` may give a message and remedies in place of the server's words.
   */
  start(tab) {
    this.#tab = tab;
    this.form.addEventListener("input", (event) => event.target.name && this.refresh());
    addEventListener("online", () => this.form.dataset.state === "failed" && this.refresh());
    this.refresh();
  }

  save() {
    for (const control of this.#controls) {
      if (control.options?.length !== 0) this.state.controls[control.name] = control[propertyOf(control)];
    }
    document.getElementById("forgetful").hidden = remember(this.form.id, this.state);
  }

  refresh() {
    this.#stop();
    const hint = this.#tab.prepare(), wrong = this.#controls.find((x) => !x.checkValidity());
    this.save();
    if (hint) return this.#rest("idle", hint);
    if (wrong) return this.#rest("failed", `“${labelOf(wrong)}” must be ${wrong.title}.`);
    const { signal } = (this.#latest = new AbortController());
    const wasWorking = [undefined, "idle", "working"].includes(this.form.dataset.state);
    const pause = Math.min(Math.max(this.#took, PAUSES[0]), PAUSES[1]);
    if (wasWorking) this.#showWork();
    else {
      this.#enter("stale");
      this.#timers.push(setTimeout(() => this.#showWork(), STALE));
    }
    this.#timers.push(setTimeout(() => this.#work(signal), pause));
  }

  get #controls() {
    return Array.from(this.form.elements).filter((control) => control.name && !control.matches("button"));
  }

  async #work(signal) {
    const waiting = (reason) => this.part(".reason").replaceChildren(reason);
    const ask = (route, row) => post(route, row, { signal, waiting });
    const started = performance.now();
    try {
      this.#setUp((settings ??= await ask("playground/settings", {})));
      await this.#tab.work(ask);
      this.#stop();
      this.#enter("done");
    } catch (error) {
      if (signal.aborted) return;
      this.#stop();
      this.#fail(error);
    } finally {
      const took = performance.now() - started;
      this.#took = signal.aborted ? Math.max(this.#took, 2 * took) : took;
    }
  }

  #setUp({ models, tokenizer }) {
    if (this.#isSetUp) return;
    this.#isSetUp = true;
    const { model } = this.form.elements, chosen = this.state.controls.model;
    this.part(".tokenizer")?.append(tokenizer ?? "BERT’s WordPiece");
    if (!model) return;
    fill(model, models.map((name) => element("option", { value: name }, [MODELS[name]])));
    model.value = models.includes(chosen) ? chosen : models[0];
  }

  #fail(error) {
    if (!(error instanceof Refusal)) reportError(error);
    const refusal = error instanceof Refusal ? error : new Refusal("error", "The answer could not be shown.");
    const retry = mayPass(refusal) ? { "Try again": () => this.refresh() } : {};
    this.#rest("failed", ...(this.#tab.explain?.(refusal) ?? [inTermsOf(this.form, refusal), retry]));
  }

  #showWork() {
    const started = performance.now(), clock = this.part(".clock");
    this.#rest("working");
    clock.textContent = this.part(".reason").textContent = "";
    this.#timers.push(setInterval(() => {
      if (!clock.textContent) announce("Working.");
      clock.textContent = `${Math.round((performance.now() - started) / 1000)} s`;
    }, 1000));
  }

  #rest(state, message, remedies) {
    this.#enter(state);
    this.#tab.clear?.();
    tell(this.part(state === "failed" ? ".problem" : ".hint"), message, remedies);
  }

  #enter(state) {
    // A page that got shorter would scroll, and move what is under the pointer.
    document.body.style.minHeight = scrollY ? `${scrollY + innerHeight}px` : "";
    this.form.dataset.state = state;
    if (state !== "stale") tell(this.part(".problem"));
    this.part(".answer").ariaBusy = state === "stale";
    for (const button of this.form.querySelectorAll(".delivers")) button.disabled = state !== "done";
  }

  #stop() {
    this.#latest?.abort();
    this.#timers.splice(0).forEach(clearTimeout);
  }
}

const propertyOf = (control) => (control.type === "checkbox" ? "checked" : "value");
