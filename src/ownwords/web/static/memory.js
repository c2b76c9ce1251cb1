// What a reload must not lose. A browser tab has its own copy, and a new one starts from the latest.

const nameOf = (key) => `ownwords:${location.pathname}:${key}`;

/** A store can be full, or forbidden. */
function inEachStore(use) {
  return ["sessionStorage", "localStorage"].map((store) => {
    try {
      return use(window[store]);
    } catch {
      return null;
    }
  });
}

export function recall(key) {
  return inEachStore((store) => JSON.parse(store.getItem(nameOf(key)))).find(Boolean) ?? {};
}

/** Says whether it could. */
export function remember(key, value) {
  const json = JSON.stringify(value);
  return inEachStore((store) => {
    store.removeItem(nameOf(key));
    store.setItem(nameOf(key), json);
    return true;
  }).includes(true);
}

export function forget(key) {
  inEachStore((store) => store.removeItem(nameOf(key)));
}
