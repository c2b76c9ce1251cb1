// The tabs. A panel starts when it is first shown, and the address remembers which that is.
import { align } from "./align.js";
import { compress } from "./compress.js";
import { copyOf } from "./dom.js";
import { fuse } from "./fuse.js";
import { forget } from "./memory.js";
import { review } from "./review.js";
import { summarize } from "./summarize.js";

const unstarted = new Map(Object.entries({ compress, fuse, align, summarize, review }));
const tabs = Array.from(document.querySelectorAll('[role="tab"]'));
const panelOf = (tab) => document.getElementById(tab.getAttribute("aria-controls"));

function select(chosen) {
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    panelOf(tab).hidden = tab !== chosen;
  }
  const panel = panelOf(chosen);
  unstarted.get(panel.id)?.(panel);
  unstarted.delete(panel.id);
}

function open(tab) {
  select(tab);
  tab.focus();
  history.replaceState(null, "", `#/${panelOf(tab).id}`);
}

function followAddress() {
  select(tabs.find((tab) => location.hash === `#/${panelOf(tab).id}`) ?? tabs[0]);
}

function startOver() {
  const tab = tabs.find((each) => each.ariaSelected === "true");
  if (!confirm(`Discard your text and settings under ${tab.textContent}, and go back to the example?`)) return;
  forget(panelOf(tab).id);
  location.reload();
}

for (const place of document.querySelectorAll("[data-template]")) place.replaceWith(copyOf(place.dataset.template));
document.getElementById("start-over").addEventListener("click", startOver);
tabs.forEach((tab, at) => {
  tab.addEventListener("click", () => open(tab));
  tab.addEventListener("keydown", (event) => {
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    open(tabs.at(to % tabs.length));
  });
});
addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", followAddress);
followAddress();
