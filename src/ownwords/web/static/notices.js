// What the page says, to the eye and to a screen reader.
import { element, fill } from "./dom.js";

const PASSING = ["unreachable", "busy", "timeout", "error", "model"];

export function announce(message) {
  document.getElementById("spoken").textContent = message;
}

/** `remedies` has what each button does, by its label. */
export function tell(box, message, remedies = {}) {
  const buttons = Object.entries(remedies).map(([label, remedy]) => {
    const button = element("button", { type: "button" }, [label]);
    button.addEventListener("click", () => {
      box.closest("[tabindex]").focus({ preventScroll: true }); // the button is about to go
      remedy();
    });
    return button;
  });
  fill(box, message ? [element("p", {}, [message]), ...buttons] : []);
}

export const mayPass = (refusal) => PASSING.includes(refusal.code);

/** The server speaks of options and flags. A form has labels for some, and lacks the rest. */
export function inTermsOf(form, { code, message }) {
  const labelled = message.replace(/^The (body|request)/, "This").replace(/--[a-z-]+|\b[a-z]+(?:_[a-z]+)+\b/g, (option) => {
    const control = form.elements[option.replace(/^--/, "").replaceAll("-", "_")];
    return control?.labels ? `“${labelOf(control)}”` : option;
  });
  const [first, ...others] = labelled.split(/(?<=\.) (?=[A-Z])/);
  const usable = others.filter((sentence) => !/(?<!-)--[a-z]|"?\b[a-z]+_[a-z]+/.test(sentence));
  const isTooMuch = code === "too_large" || code === "timeout";
  return [first, ...(isTooMuch ? ["Try a shorter text, or use the command."] : usable)].join(" ");
}

export function labelOf(control) {
  return control.ariaLabel ?? (control.labels[0].querySelector("span") ?? control.labels[0]).textContent.trim();
}
