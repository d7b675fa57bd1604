// A benchmark's table is small, so it is filtered and sorted in the page.
import type { Cell, Page } from "../api/types";

export interface View {
  search: string;
  /** By column: a text that the cell must hold, or a comparison such as ">100". */
  filters: Record<string, string>;
  sort: string;
  descending: boolean;
}

function holds(cell: Cell, text: string) {
  return String(cell ?? "")
    .toLowerCase()
    .includes(text.toLowerCase());
}

function compare(a: Cell, b: Cell) {
  if (typeof a === "number" && b !== "" && !isNaN(Number(b))) return a - Number(b);
  return String(a).localeCompare(String(b), "en", { sensitivity: "base" });
}

function passes(cell: Cell, filter: string) {
  const [, sign, limit = ""] = /^([<>]=?|=)\s*(.*)$/.exec(filter) ?? [];
  if (!sign) return holds(cell, filter);
  const order = compare(cell, limit);
  return cell !== null && sign.includes(order < 0 ? "<" : order > 0 ? ">" : "=");
}

/** Blank cells sort last either way. */
export function viewOf(table: Page, { search, filters, sort, descending }: View): Page {
  const at = (row: Cell[], column: string) => row[table.columns.indexOf(column)] ?? null;
  const kept = table.rows
    .map((row, index) => ({ row, place: table.places.slice(index, index + 1) }))
    .filter(({ row }) => row.some((cell) => holds(cell, search)))
    .filter(({ row }) =>
      Object.entries(filters).every(([column, filter]) => passes(at(row, column), filter)),
    )
    .sort((one, other) => {
      const [a, b] = [at(one.row, sort), at(other.row, sort)];
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return descending ? compare(b, a) : compare(a, b);
    });
  return {
    ...table,
    rows: kept.map(({ row }) => row),
    places: kept.flatMap(({ place }) => place),
    total: kept.length,
  };
}
