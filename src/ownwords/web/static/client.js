// A panel's requests. Only the answer to its latest is ever shown.

const PAUSE = 150; // milliseconds without typing or dragging before a request is sent

/** Gives `ask(row, show)`. `show` gets the record, or null once the error is on the page. */
export function asker(panel, route) {
  const problem = panel.querySelector(".problem");
  let timer, latest;
  return (row, show) => {
    clearTimeout(timer);
    latest?.abort();
    const { signal } = (latest = new AbortController());
    panel.setAttribute("aria-busy", "true");
    timer = setTimeout(async () => {
      const record = await post(route, row, signal);
      if (signal.aborted) return;
      problem.textContent = record.error?.message ?? "";
      show(record.error ? null : record);
      panel.setAttribute("aria-busy", "false");
    }, PAUSE);
  };
}

async function post(route, row, signal) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(route, { method: "POST", headers, body: JSON.stringify(row), signal });
    return await response.json();
  } catch {
    return { error: { message: "The server did not answer. Is ownwords serve still running?" } };
  }
}
