// An answer as a person edits it: a row to a line, and " | " between cells.
import type { Cell } from "../api/types";
import type { Changes } from "./api";

export function answerText({ answerable = true, expect = [] }: Changes) {
  return answerable ? expect.map((row) => row.join(" | ")).join("\n") : "";
}

function cellOf(text: string): Cell {
  if (text === "true" || text === "false") return text === "true";
  return /^-?(0|[1-9]\d{0,14})(\.\d+)?$/.test(text) ? Number(text) : text;
}

export function rowsOf(text: string) {
  const lines = text.split("\n").filter((line) => line.trim());
  return lines.map((line) => line.split("|").map((cell) => cellOf(cell.trim())));
}
