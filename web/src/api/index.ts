// One function for each call of the HTTP API.
import { json, posting, request, work } from "./client";
import type * as Api from "./types";

export function query(parameters: Record<string, string | number | boolean>) {
  return new URLSearchParams(
    Object.entries(parameters).map(([name, value]) => [name, String(value)]),
  ).toString();
}

const DELETE = { method: "DELETE" };

export const api = {
  contents: () => json<Api.Contents>("tables"),
  upload: (file: File) =>
    json<Api.Contents>(`files?${query({ name: file.name })}`, { method: "POST", body: file }),
  reload: (options: Api.LoadOptions) => json<Api.Contents>("reload", posting(options)),
  removeFile: (id: string) => json<Api.Contents>(`files/${id}`, DELETE),
  rows: (view: Api.TableView, offset: number, limit: number, signal: AbortSignal) =>
    json<Api.Page>(`rows?${query({ ...view, offset, limit })}`, { signal }),

  ask: (question: string, after?: string) => work("ask", { question, after }),
  sql: (sql: string) => work("sql", { sql }),
  pick: (id: string, reading: number) => work(`answers/${id}/pick`, { reading }),
  edit: (id: string, sql: string) => work(`answers/${id}/edit`, { sql }),
  repeat: (id: string) => work(`answers/${id}/repeat`),

  answer: (id: string) => json<Api.Answer>(`answers/${id}`),
  answerRows: (id: string, offset: number, limit: number, signal: AbortSignal) =>
    json<Api.Page>(`answers/${id}/rows?${query({ offset, limit })}`, { signal }),
  evidence: (id: string, signal: AbortSignal) =>
    json<{ evidence: Api.EvidenceRow[] }>(`answers/${id}/evidence`, { signal }),
  verdicts: (id: string, search: string, offset: number, limit: number, signal: AbortSignal) =>
    json<Api.VerdictPage>(`answers/${id}/verdicts?${query({ search, offset, limit })}`, { signal }),
  download: async (id: string, format: string) =>
    (await request(`answers/${id}/download?${query({ format })}`)).blob(),

  corrections: () => json<{ corrections: Api.Correction[] }>("corrections"),
  correct: ({ function: name, question, labels, text }: Api.Verdict, value: Api.Cell) =>
    json<Api.Correction>("corrections", posting({ function: name, question, labels, text, value })),
  removeCorrection: (id: string) => json<object>(`corrections/${id}`, DELETE),

  saved: () => json<{ saved: Api.SavedQuestion[] }>("saved"),
  save: (id: string) => json<Api.SavedQuestion>(`answers/${id}/save`, posting({})),
  runSaved: (id: string, table: string) => work(`saved/${id}/run`, { table }),
  removeSaved: (id: string) => json<object>(`saved/${id}`, DELETE),
};
