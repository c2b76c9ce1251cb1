// A request, which ends in a record or in a Refusal.

/** `code` is the server's, or "unreachable". `least` is the smallest budget that works. */
export class Refusal extends Error {
  constructor(code, message, least) {
    super(message);
    Object.assign(this, { code, least });
  }
}

/** A busy server is asked again until `signal` aborts, and `waiting` is told why. */
export async function post(route, row, { signal, waiting } = {}) {
  const headers = { "Content-Type": "application/json" }, body = JSON.stringify(row);
  for (;;) {
    const response = await fetch(route, { method: "POST", headers, body, signal }).catch(() => null);
    const record = await response?.json().catch(() => null);
    signal?.throwIfAborted();
    if (response?.ok && record) return record;
    if (record?.error?.code !== "busy" || !waiting) throw refusalOf(response, record?.error);
    waiting(record.error.message);
    await new Promise((resume) => setTimeout(resume, 1000 * (response.headers.get("Retry-After") || 1)));
  }
}

function refusalOf(response, error) {
  if (error?.code && error.message) {
    return new Refusal(error.code, error.message, Number(response.headers.get("Smallest-Budget")));
  }
  if (response?.status === 413) return new Refusal("too_large", "This is more than the server takes.");
  const status = response && !response.ok ? ` (status ${response.status})` : "";
  return new Refusal("unreachable", `The server did not answer${status}. Your text is still here.`);
}
