// Subtitles: open a file, decide each change, and download the result.
import { post } from "./client.js";
import { Decisions } from "./decisions.js";
import { Desk } from "./desk.js";
import { download, openFiles } from "./files.js";
import { announce, inTermsOf, mayPass, tell } from "./notices.js";
import { Panel } from "./panel.js";
import { plural } from "./text.js";

const SAMPLE = [
  ["01,000", "03,800", "The harbour was quiet that morning."],
  ["04,000", "06,950", "The old captain told us yesterday evening\nthat the ferry would not sail."],
  ["07,000", "09,700", "Well, you know, nobody in the village\nreally believed a word of it."],
  ["09,800", "13,600", "By noon the wind had turned to the north and the sky was black."],
  ["13,700", "16,500", "We pulled the small boats right up the beach\nas quickly as we possibly could."],
  ["16,600", "19,000", "Then we waited."],
].map(([start, end, text], k) => `${k + 1}\n00:00:${start} --> 00:00:${end}\n${text}\n`).join("\n");

export function review(form) {
  const panel = new Panel(form, { name: "example.srt", text: SAMPLE, files: [], at: 0, draft: null });
  const { state } = panel, decisions = new Decisions(state), desk = new Desk(panel, decisions);
  const { profile, cps, line_chars, lines, retime, cut, model, min_confidence, to, save } = form.elements;
  const number = (control) => Number(control.value) || null;
  const row = () => ({
    name: state.name,
    text: state.text,
    profile: profile.value || null,
    cps: number(cps),
    line_chars: number(line_chars),
    lines: number(lines),
    retime: retime.checked,
    cut: cut.checked,
    model: model.value,
    min_confidence: number(min_confidence),
    to: to.value || null,
  });

  function prepare() {
    panel.part(".file-name").textContent = state.name;
    tell(panel.part(".saved"));
    return !state.text.trim() && `${state.name} is empty.`;
  }

  async function work(ask) {
    const record = await ask("subtitles/review", row()), { total, changes, over, limits } = record;
    decisions.turnTo(state.name);
    const aside = decisions.countAside(changes);
    for (const control of [cps, line_chars, lines]) control.placeholder = limits[control.name] ?? "None";
    const facts = [plural(total, "cue"), changes.length ? `${changes.length} to review` : "nothing had to change"];
    if (over) facts.push(`${over} still over a limit`);
    if (aside) facts.push(`${aside} of your wordings left out, since these settings make no such change`);
    announce((panel.part(".facts").textContent = facts.join(" · ")));
    desk.show(record);
  }

  async function deliver() {
    const box = panel.part(".saved"), stem = state.name.replace(/\.\w+$/, "");
    if (save.ariaDisabled === "true") return;
    save.ariaDisabled = true;
    tell(box, "Writing the file…");
    try {
      const { text, format, cues } = await post("subtitles", { ...row(), edits: desk.edits });
      const name = `${stem}.reviewed.${format}`, over = cues.filter(({ status }) => status === "over");
      download(name, text);
      const numbers = over.slice(0, 10).map((cue) => cue.number).join(", ") + (over.length > 10 ? "…" : "");
      tell(box, `Saved ${name}. ${over.length ? `Over a limit: ${plural(over.length, "cue")} (${numbers}).` : ""}`);
    } catch (refusal) {
      tell(box, inTermsOf(form, refusal), mayPass(refusal) ? { "Try again": deliver } : {});
    }
    save.ariaDisabled = false;
  }

  openFiles(form, (text, name) => {
    if (text !== state.text) Object.assign(state, { at: 0, draft: null });
    Object.assign(state, { name, text });
    panel.refresh();
  });
  save.addEventListener("click", deliver);
  panel.start({ prepare, work });
}
