import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { cellText, counted, grouped, isNumeric } from "../format";
import { columnLayout, gutterWidth, rowLayout, type Viewport } from "./gridGeometry";
import { Icon } from "./Icon";
import { Problem, Retry } from "./Notes";
import { usePages, type RowSource } from "./usePages";

interface Props {
  label: string;
  columns: string[];
  types: string[];
  /** How many rows there are, as far as is known before the first page arrives. */
  total: number;
  source: RowSource;
  sort?: { column: string; descending: boolean; onSort: (column: string) => void };
  /** Rows to tint, by their number in the table. */
  marked?: Set<number>;
  /** Whenever this is another object, the grid moves to that cell. */
  goTo?: { row: number; column: number };
}

/** A click on a heading sorts upwards, a second downwards, and a third not at all. */
export function nextSort(now: { sort: string; descending: boolean }, column: string) {
  if (column !== now.sort) return { sort: column, descending: false };
  return now.descending ? { sort: "", descending: false } : { sort: column, descending: true };
}

const px = (length: number) => `${length}px`;

/** A table of any length and width, of which only the part in view is fetched and drawn. */
export function Grid({ label, columns, types, source, sort, marked, goTo, ...props }: Props) {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [viewport, setViewport] = useState<Viewport>({ top: 0, left: 0, width: 0, height: 0 });
  const [cursor, setCursor] = useState<{ row: number; column: number }>();
  const [listed, setListed] = useState<{ source: RowSource; total: number }>();
  const total = listed?.source === source ? listed.total : props.total;
  const rows = rowLayout(total, viewport);
  const { sample, error, rowAt, retry } = usePages(source, rows.first, rows.last);
  const sampled = useRef(sample);
  sampled.current ??= sample;
  const layout = useMemo(
    () => columnLayout(columns, types, sampled.current?.rows ?? []),
    [columns, sampled.current],
  );
  const gutter = gutterWidth(props.total);
  const width = layout.reduce((sum, column) => sum + column.width, gutter);
  const shown = layout.filter(
    ({ left, width }) =>
      left + width > viewport.left - 400 && left < viewport.left + viewport.width + 400,
  );

  const measure = () => {
    if (!scroller.current) return;
    const { scrollTop: top, scrollLeft: left, clientWidth, clientHeight } = scroller.current;
    setViewport({ top, left, width: clientWidth, height: clientHeight });
  };
  const moveTo = (wantedRow: number, wantedColumn: number) => {
    const row = Math.max(0, Math.min(wantedRow, total - 1));
    const column = layout[Math.max(0, Math.min(wantedColumn, layout.length - 1))];
    if (!column || total === 0) return;
    setCursor({ row, column: column.index });
    const least = gutter + column.left + column.width - viewport.width;
    const left = Math.min(Math.max(viewport.left, least), column.left);
    scroller.current?.scrollTo(left, rows.scrollFor(row));
    measure();
  };

  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => sample && setListed({ source, total: sample.total }), [sample]);
  useLayoutEffect(() => {
    setCursor(undefined);
    scroller.current?.scrollTo({ top: 0 });
    measure();
  }, [source]);
  // Only a grid that is laid out knows where the cell is.
  const isReady = viewport.height > 0 && sample !== undefined;
  const reached = useRef<object>(null);
  useLayoutEffect(() => {
    if (!goTo || !isReady || reached.current === goTo) return;
    reached.current = goTo;
    moveTo(goTo.row, goTo.column);
    scroller.current?.focus();
  }, [goTo, isReady]);

  const onKeyDown = (event: KeyboardEvent) => {
    const { row, column } = cursor ?? { row: -1, column: 0 };
    if (event.key === "s" && !event.ctrlKey && !event.metaKey) sort?.onSort(columns[column] ?? "");
    const moves: Record<string, [number, number]> = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - rows.perScreen, column],
      PageDown: [row + rows.perScreen, column],
      Home: [0, column],
      End: [total - 1, column],
    };
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    moveTo(...move);
  };

  const cellProps = ({ index, width, type }: (typeof layout)[number]) => ({
    "aria-colindex": index + 2,
    class: isNumeric(type) ? "cell number" : "cell",
    style: { width: px(width) },
  });
  const gutterStyle = { width: px(gutter), marginRight: px(shown[0]?.left ?? 0) };
  const indices = Array.from(
    { length: Math.max(0, Math.min(total, rows.last + 1) - rows.first) },
    (_, offset) => rows.first + offset,
  );
  const current = cursor && rowAt(cursor.row).cells?.[cursor.column];

  return (
    <div class="grid-frame">
      <div
        ref={scroller}
        class="grid"
        role="grid"
        tabIndex={0}
        aria-label={label}
        aria-rowcount={total + 1}
        aria-colcount={columns.length + 1}
        aria-activedescendant={cursor && id}
        onScroll={measure}
        onKeyDown={onKeyDown}
      >
        <div class="grid-canvas" style={{ height: px(rows.height), width: px(width) }}>
          <div class="grid-row head" role="row" aria-rowindex={1}>
            <div class="cell gutter" role="columnheader" aria-label="Row" style={gutterStyle} />
            {shown.map((column) => {
              const order = sort?.descending ? "descending" : "ascending";
              const sorted = sort?.column === column.name;
              return (
                <div
                  key={column.index}
                  role="columnheader"
                  aria-sort={sort && (sorted ? order : "none")}
                  title={`${column.name} (${column.type})`}
                  onClick={() => sort?.onSort(column.name)}
                  {...cellProps(column)}
                >
                  {column.name}
                  {sorted && <Icon name={sort.descending ? "down" : "up"} />}
                </div>
              );
            })}
          </div>
          {indices.map((row) => {
            const { cells, place } = rowAt(row);
            return (
              <div
                key={row}
                class={place && marked?.has(place.row) ? "grid-row marked" : "grid-row"}
                role="row"
                aria-rowindex={row + 2}
                aria-busy={!cells}
                style={{ top: px(rows.topOf(row)) }}
              >
                <div class="cell gutter" role="rowheader" style={gutterStyle}>
                  {cells && (place?.source_row ?? row + 1)}
                </div>
                {shown.map((column) => {
                  const selected = cursor?.row === row && cursor.column === column.index;
                  return (
                    <div
                      key={column.index}
                      id={selected ? id : undefined}
                      role="gridcell"
                      aria-selected={selected}
                      onClick={() => setCursor({ row, column: column.index })}
                      {...cellProps(column)}
                    >
                      {cellText(cells?.[column.index] ?? null, column.type).slice(0, 200)}
                    </div>
                  );
                })}
              </div>
            );
          })}
        </div>
        {total === 0 && <p class="grid-empty">No rows</p>}
      </div>
      {error !== undefined && (
        <Problem error={error}>
          <Retry onClick={retry} />
        </Problem>
      )}
      <div class="grid-status">
        {cursor && current !== undefined ? (
          <>
            <b>{columns[cursor.column]}</b>
            <span class="whole-cell">{current === null ? <i>empty</i> : String(current)}</span>
          </>
        ) : (
          <span>
            {total < props.total && `${grouped(total)} of `}
            {counted(props.total, "row")} · {counted(columns.length, "column")}
          </span>
        )}
      </div>
    </div>
  );
}
