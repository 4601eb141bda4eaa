// Calls to the server. The token in the page's own address is the judge's only credential.

const TIMEOUT_MILLISECONDS = 15000;
const token = location.pathname.split("/").filter(Boolean).at(-1);

export class LinkRevoked extends Error {}

export async function call(path, body, { keepalive = false } = {}) {
  const response = await fetch(`/api/v1/${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
    credentials: "omit",
    keepalive,
    signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS),
  });
  if (response.status === 401) throw new LinkRevoked();
  if (!response.ok) throw new Error(`The server answered ${response.status}`);
  return response.json();
}
