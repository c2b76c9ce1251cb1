// The OpenAPI description as a page, with an example to edit and send for each route.
import { element, fill } from "./dom.js";

const LINE = 80; // characters
const contentOf = (body) => body.content["application/json"];

/** Indented JSON, in which whatever fits on a line stays on one. */
function formatted(value, indent = "") {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const isList = Array.isArray(value), [open, close] = isList ? "[]" : "{}", inner = `${indent}  `;
  const entries = Object.entries(value).map(([key, entry]) =>
    (isList ? "" : `${JSON.stringify(key)}: `) + formatted(entry, inner));
  const line = entries.join(", ");
  const isFlat = isList && value.flat().every((entry) => typeof entry === "number");
  if (!line || isFlat || (indent && line.length <= LINE && !line.includes("\n"))) return open + line + close;
  return `${open}\n${inner}${entries.join(`,\n${inner}`)}\n${indent}${close}`;
}

function bodyOf(text) {
  try {
    return formatted(JSON.parse(text));
  } catch {
    return text; // a proxy's own page
  }
}

function table(title, rows) {
  const lines = rows.map(([name, ...cells]) => element("tr", {}, [
    element("th", { scope: "row" }, [name]),
    ...cells.map((cell) => element("td", {}, [cell])),
  ]));
  return element("details", {}, [element("summary", {}, [title]), element("table", {}, lines)]);
}

function fields(title, { properties, required = [] }) {
  return table(title, Object.entries(properties).map(([name, field]) => {
    const kind = [field.enum ?? field.type ?? "any"].flat().join(" or ");
    const notes = [kind, required.includes(name) && "required", field.default && `default ${field.default}`];
    return [name, notes.filter(Boolean).join(", "), field.description];
  }));
}

function trial(path, method, row, record) {
  const body = row && element(
    "textarea",
    { rows: 6, spellcheck: false, "aria-label": `Row for ${path}` },
    [formatted(row.example)],
  );
  const send = element("button", {}, ["Send"]);
  const status = element("span", { role: "status" }, ["An example of the answer:"]);
  const answer = element("pre", { tabindex: 0 }, [formatted(record.example)]);
  send.addEventListener("click", async () => {
    send.disabled = true;
    [status.textContent, answer.textContent] = ["Sending…", ""];
    try {
      const headers = { "Content-Type": "application/json" };
      const response = await fetch(`.${path}`, { method, headers, body: body?.value });
      answer.textContent = bodyOf(await response.text());
      status.textContent = `${response.status} ${response.statusText}`;
    } catch {
      status.textContent = "The server did not answer.";
    }
    send.disabled = false;
    send.focus();
  });
  return [body, send, status, answer];
}

function section(path, method, { operationId, summary, requestBody, responses }) {
  const row = requestBody && contentOf(requestBody), record = contentOf(responses[200]);
  const statuses = Object.entries(responses).map(([status, { description }]) => [status, description]);
  return element("section", { class: "card", id: operationId }, [
    element("h2", {}, [element("small", {}, [method]), ` ${path}`]),
    element("p", {}, [summary]),
    ...trial(path, method, row, record),
    row && fields("The row", row.schema),
    fields("The record", record.schema),
    row && table("Statuses", statuses),
  ].filter(Boolean));
}

const { info, paths, components } = await (await fetch("openapi.json")).json();
const routes = Object.entries(paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => [path, method.toUpperCase(), operation]));
fill(document.querySelector("main"), [
  element("p", {}, [info.description]),
  element("nav", {}, routes.map(([path, , { operationId }]) => element("a", { href: `#${operationId}` }, [path]))),
  ...routes.map((route) => section(...route)),
  element("section", { class: "card" }, [
    element("h2", {}, ["Errors"]),
    element("p", {}, ["Every failure has one shape, with the row's id if it had one."]),
    element("pre", {}, [formatted(components.schemas.Error.examples[0])]),
  ]),
]);
