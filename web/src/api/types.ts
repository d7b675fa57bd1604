// What the server sends. apps/server/openapi.json describes each field.

/** A number with more digits than JavaScript holds arrives as text. */
export type Cell = string | number | boolean | null;

export interface Rows {
  columns: string[];
  types: string[];
  rows: Cell[][];
}

export interface Place {
  row: number;
  source_row: number;
}

export interface Page extends Rows {
  places: Place[];
  total: number;
}

export interface Column {
  name: string;
  type: string;
  role: "identifier" | "category" | "measure" | "date" | "free text";
  missing: number;
  distinct: number;
  min: Cell;
  max: Cell;
  mean: number | null;
  mean_length: number | null;
  commonest: { value: Cell; count: number }[];
}

export interface Table {
  name: string;
  source: string;
  caption: string;
  rows: number;
  columns: Column[];
  notices: string[];
}

export type LoadOptions = Record<string, string | number | string[] | null>;

export interface Contents {
  load: LoadOptions;
  tables: Table[];
  files: { id: string; name: string; tables: string[] }[];
}

export interface TableView {
  table: string;
  search: string;
  sort: string;
  descending: boolean;
}

export interface RowOfTable extends Place {
  table: string;
}

export interface Evidence extends RowOfTable {
  column: string;
  quote: string;
  source_file?: string;
}

export interface Reading {
  reading: string;
  sql: string;
  columns: string[];
  rows: Cell[][];
  confidence: number;
}

export interface Answer extends Reading, Rows {
  id: string;
  origin: "asked" | "written" | "picked" | "edited" | "saved";
  question: string;
  status: "answered" | "unsure" | "unanswerable";
  text: string;
  total: number;
  chart: string | null;
  alternatives: Reading[];
  evidence: Evidence[];
  notices: string[];
  usage: { model: string; rows_read: number; seconds: number };
}

export interface RowQuestion {
  function: "ai_filter" | "ai_classify" | "ai_extract" | "ai_number";
  question: string;
  labels: string[];
}

export interface Verdict extends RowQuestion {
  text: string;
  value: Cell;
  certainty: number;
  correction: string | null;
}

export interface EvidenceRow extends Rows {
  verdicts: Verdict[];
}

export interface VerdictPage {
  verdicts: (Verdict & { place: RowOfTable | null })[];
  total: number;
}

export interface Correction extends RowQuestion {
  id: string;
  excerpt: string;
  value: Cell;
}

export interface SavedQuestion {
  id: string;
  question: string;
  reading: string;
  sql: string;
}

export interface Progress {
  task: string;
  done: number;
  total: number;
  seconds_left: number | null;
}

export interface Glimpse {
  text: string;
  value: Cell;
}

export type WorkEvent =
  | { name: "progress"; data: Progress }
  | { name: "verdict"; data: Glimpse }
  | { name: "message"; data: { message: string } };
