// Opening files, by a button or by dropping them on it or beside it.
import { post, Refusal } from "./client.js";
import { inTermsOf, mayPass, tell } from "./notices.js";

const MOST_BYTES = 10_000_000;
const FOR_THE_SERVER = /\.(do[ct][xm]?|odt|pdf|rtf)$/i; // which reads them, or says why not
const MARKED = { "255,254": "UTF-16LE", "254,255": "UTF-16BE" }; // by a file's first two bytes

/** `zone` holds a `.file` control. `use(text, name)` gets each file, with any byte-order mark. */
export function openFiles(zone, use) {
  const input = zone.querySelector(".file input"), box = zone.querySelector(".file-problem");

  async function open(file, encoding = "UTF-8") {
    try {
      use(await textOf(file, encoding), file.name);
    } catch (error) {
      const remedies = {};
      if (error.code === "encoding") remedies["Read it as Windows-1252"] = () => openAll([file], "Windows-1252");
      if (mayPass(error)) remedies["Try again"] = () => openAll([file]);
      tell(box, error.code ? inTermsOf(zone.closest("form"), error) : `${file.name} cannot be read.`, remedies);
    }
  }

  async function openAll(files, encoding) {
    tell(box);
    for (const file of Array.from(files).slice(0, input.multiple ? undefined : 1)) await open(file, encoding);
    input.value = ""; // or the same file could not be opened twice
  }

  zone.querySelector(".file button").addEventListener("click", () => input.click());
  input.addEventListener("change", () => openAll(input.files));
  zone.addEventListener("input", (event) => event.target !== input && tell(box));
  zone.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  zone.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    openAll(event.dataTransfer.files);
  });
}

/** A file's text takes the place of a field's, as if it had been pasted over it. */
export function openFilesInto(field) {
  openFiles(field.closest(".field"), (text) => {
    field.select();
    field.dispatchEvent(new Event("beforeinput"));
    field.value = withoutMark(text);
    field.setSelectionRange(0, 0);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

export const withoutMark = (text) => text.replace(/^\ufeff/, "");

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function textOf(file, encoding) {
  if (file.size > MOST_BYTES) throw new Refusal("too_large", `${file.name} is too large to open here.`);
  if (FOR_THE_SERVER.test(file.name)) {
    return (await post("playground/file", { name: file.name, base64: await inBase64(file) })).text;
  }
  const bytes = new Uint8Array(await file.arrayBuffer()), marked = MARKED[bytes.subarray(0, 2)];
  if (!marked && bytes.includes(0)) throw new Refusal("bad_input", `${file.name} is not a text file.`);
  try {
    return new TextDecoder(marked ?? encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Refusal("encoding", `${file.name} is not ${marked ?? encoding} text.`);
  }
}

function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
