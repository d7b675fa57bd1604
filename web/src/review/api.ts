// The calls of `rowsight review`, and what they give.
import { query } from "../api";
import { json, posting } from "../api/client";
import type { Cell, Page } from "../api/types";

export const RATINGS = ["clarity", "correctness", "complexity"] as const;

export interface Entry {
  id: string;
  question: string;
  kind: string;
  /** "reviewed" hides the verdict from someone who has yet to give theirs. */
  state: "open" | "reviewed" | "flagged" | "disputed" | "accepted" | "corrected" | "discarded";
  reviews: number;
  mine: boolean;
}

export type Figures = Record<string, Record<string, string | number | null>[]>;

export interface Overview {
  questions: Entry[];
  figures: Figures;
}

export interface Changes {
  question?: string;
  answerable?: boolean;
  expect?: Cell[][];
}

export interface Question extends Changes {
  id: string;
  table: string;
  question: string;
  answers?: Cell[];
  kind?: string;
  sql?: string;
  explanation?: string;
  evidence?: { row: number; column?: string; quote?: string }[];
  labels?: Record<string, string | string[]>;
  model_labelled?: string[];
}

export interface Remarks {
  ratings: Partial<Record<(typeof RATINGS)[number], number>>;
  flagged: boolean;
  note: string;
}

export type Verdict = "accept" | "correct" | "discard";

export interface Decision extends Remarks {
  reviewer: string;
  verdict: Verdict;
  changes: Changes;
}

export interface Case {
  question: Question;
  mine: Decision | null;
  others: Decision[];
}

export const review = {
  overview: (reviewer: string) => json<Overview>(`review?${query({ reviewer })}`),
  question: (id: string, reviewer: string) =>
    json<Case>(`review/question?${query({ id, reviewer })}`),
  table: (id: string) => json<Page>(`review/table?${query({ id })}`),
  decide: (id: string, reviewer: string, verdict: Verdict, rest: Remarks & Changes) =>
    json<object>("review/decisions", posting({ id, reviewer, verdict, ...rest })),
  exportAccepted: () => json<Figures>("review/export", posting({})),
};
