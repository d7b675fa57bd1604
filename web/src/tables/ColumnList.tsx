import type { Column, Table } from "../api/types";
import { cellText, grouped } from "../format";

function summary(column: Column) {
  if (column.commonest.length > 0)
    return column.commonest
      .slice(0, 5)
      .map(({ value, count }) => `${cellText(value, column.type)} (${grouped(count)})`)
      .join(", ");
  if (column.role === "free text" && column.mean_length !== null)
    return `${grouped(Math.round(column.mean_length))} characters on average`;
  if (column.min === null) return "";
  const range = `${cellText(column.min, column.type)} to ${cellText(column.max, column.type)}`;
  if (column.role !== "measure" || column.mean === null) return range;
  return `${range}, mean ${Number(Number(column.mean).toPrecision(6))}`;
}

/** What each column was taken to be. */
export function ColumnList({ table }: { table: Table }) {
  return (
    <ul class="columns" role="tabpanel" aria-label="Columns" tabIndex={0}>
      {table.columns.map((column) => (
        <li key={column.name}>
          <div class="row">
            <b>{column.name}</b>
            <span class="pill" data-role={column.role}>
              {column.role}
            </span>
            <code>{column.type}</code>
            <span class="quiet end">
              {grouped(column.distinct)} distinct
              {column.missing > 0 && ` · ${grouped(column.missing)} empty`}
            </span>
          </div>
          <p class="quiet">{summary(column)}</p>
        </li>
      ))}
    </ul>
  );
}
