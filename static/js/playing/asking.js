// Requests to a page's own address, answered in JSON.

const PATIENCE_MS = 20_000;

/** GET, or POST when there is a body. Throws unless the portal itself has answered. */
export async function ask(url, body) {
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    body,
    headers: { Accept: "application/json" },
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (!response.ok) {
    throw new Error(`status ${response.status}`, { cause: await response.json().catch(() => null) });
  }
  return response.json();
}
