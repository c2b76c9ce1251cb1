// Strings become text nodes here and nowhere else, so a user's text is never read as markup.

export function element(tag, attributes = {}, children = []) {
  return filled(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes = {}, children = []) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function copyOf(template) {
  return document.getElementById(`${template}-template`).content.firstElementChild.cloneNode(true);
}

/** As `replaceChildren`, for more children than a call has room for. */
export function fill(node, children) {
  node.replaceChildren();
  for (const child of children) node.append(child);
  return node;
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null) node.setAttribute(name, value);
  }
  return fill(node, children);
}
