import type { Cell, RowQuestion } from "./api/types";

export function grouped(count: number) {
  return count.toLocaleString("en-US");
}

export function counted(count: number, noun: string) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function percent(share: number) {
  return `${Math.round(share * 100)}%`;
}

export function duration(seconds: number) {
  if (seconds < 10) return `${Math.max(seconds, 0.1).toFixed(1)} s`;
  if (seconds < 90) return `${Math.round(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function isNumeric(type: string) {
  return /^(\w*INT(EGER)?|FLOAT|DOUBLE|DECIMAL\(.*\))$/.test(type);
}

/** Decimals keep their column's places, and other fractions get six at most. */
export function cellText(cell: Cell, type = "") {
  if (typeof cell !== "number") return cell === null ? "" : String(cell);
  const places = Number(/^DECIMAL\(\d+, ?(\d+)\)$/.exec(type)?.[1] ?? NaN);
  if (places <= 6) return cell.toFixed(places);
  return String(places > 6 || Math.abs(cell) < 1e-4 ? cell : Number(cell.toFixed(6)));
}

export function verdictText(value: Cell) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return value === null ? "Not stated" : cellText(value);
}

export function questionText(asked: RowQuestion) {
  return asked.question || `Which fits: ${asked.labels.join(", ")}?`;
}
