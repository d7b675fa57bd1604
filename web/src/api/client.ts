// Requests, their token, their failures and their event streams.
import type { Answer, WorkEvent } from "./types";

const TOKEN = "rowsight.token";
const UNREACHABLE = "The server does not answer. Check that rowsight is still running.";
const BROKEN_UPLOAD =
  "The upload broke off. The file may be larger than --max-upload allows, or the server has stopped.";

export class ApiError extends Error {
  constructor(
    message: string,
    readonly status = 0,
  ) {
    super(message);
  }
}

interface Failure {
  error: { message: string };
}

export function setToken(token: string) {
  sessionStorage.setItem(TOKEN, token);
}

/** Moves the token out of the address, where it would be copied and bookmarked. */
export function takeTokenFromAddress() {
  const token = /^#token=([\w-]+)$/.exec(location.hash)?.[1];
  if (!token) return;
  setToken(token);
  history.replaceState(null, "", location.pathname);
}

function keepDigits(_key: string, value: unknown, context?: { source?: string }) {
  const written = typeof value === "number" ? context?.source : undefined;
  return written && /^-?[\d.]{16,}$/.test(written) && written !== String(value) ? written : value;
}

function parse<T>(text: string) {
  return JSON.parse(text, keepDigits) as T;
}

export async function request(path: string, init: RequestInit = {}) {
  const headers = new Headers(init.headers);
  const token = sessionStorage.getItem(TOKEN);
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const response = await fetch(`api/${path}`, { ...init, headers }).catch(() => {
    throw new ApiError(init.body instanceof File ? BROKEN_UPLOAD : UNREACHABLE);
  });
  if (response.ok) return response;
  const failure = (await response.json().catch(() => null)) as Failure | null;
  throw new ApiError(failure?.error.message ?? UNREACHABLE, response.status);
}

export async function json<T>(path: string, init?: RequestInit) {
  return parse<T>(await (await request(path, init)).text());
}

export function posting(body: object, accept = "application/json"): RequestInit {
  const headers = { "Content-Type": "application/json", Accept: accept };
  return { method: "POST", headers, body: JSON.stringify(body) };
}

/** A question that is yet to be sent. Aborting it drops the connection, which stops the server. */
export type Work = (signal: AbortSignal, onEvent: (event: WorkEvent) => void) => Promise<Answer>;

export function work(path: string, body: object = {}): Work {
  return async (signal, onEvent) => {
    const response = await request(path, { ...posting(body, "text/event-stream"), signal });
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = ""; ;) {
      const piece = await reader?.read().catch(() => undefined);
      if (!piece || piece.done) throw new ApiError(UNREACHABLE);
      const blocks = (rest + piece.value).split("\n\n");
      rest = blocks.pop() ?? "";
      for (const block of blocks) {
        const [, name, data = ""] = /^event: (\w+)\ndata: (.*)$/s.exec(block) ?? [];
        if (name === "answer") return parse<Answer>(data);
        if (name === "error") throw new ApiError(parse<Failure>(data).error.message);
        if (name) onEvent({ name, data: parse(data) } as WorkEvent);
      }
    }
  };
}

export function messageOf(error: unknown) {
  return error instanceof Error ? error.message : String(error);
}
