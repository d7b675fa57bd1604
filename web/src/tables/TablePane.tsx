import { useCallback, useMemo, useState } from "preact/hooks";
import { api } from "../api";
import type { Table } from "../api/types";
import { Grid, nextSort } from "../components/Grid";
import { IconButton } from "../components/Icon";
import { Notes } from "../components/Notes";
import { SearchBox } from "../components/SearchBox";
import { Tabs } from "../components/Tabs";
import type { RowSource } from "../components/usePages";
import { counted } from "../format";
import { ColumnList } from "./ColumnList";

/** A cell to show, by its row's number in the table. */
export interface Spot {
  table: string;
  row: number;
  column?: string;
}

interface Props {
  table: Table;
  marked: Set<number>;
  spot?: Spot;
  wide: boolean;
  onResize: () => void;
  onLoadOptions: () => void;
}

interface View {
  tab: "Rows" | "Columns";
  search: string;
  sort: string;
  descending: boolean;
}

const AS_LOADED: View = { tab: "Rows", search: "", sort: "", descending: false };

/** One table as it was understood: its rows, its columns and the loader's guesses. */
export function TablePane({ table, marked, spot, wide, onResize, onLoadOptions }: Props) {
  // A new spot undoes the search and the sorting, which could hide it.
  const [chosen, setChosen] = useState({ view: AS_LOADED, spot });
  const view = chosen.spot === spot ? chosen.view : AS_LOADED;
  const change = (part: Partial<View>) => setChosen({ view: { ...view, ...part }, spot });
  const { tab, search, sort, descending } = view;

  const source = useCallback<RowSource>(
    (...window) => api.rows({ table: table.name, search, sort, descending }, ...window),
    [table, search, sort, descending],
  );
  const names = useMemo(() => table.columns.map((column) => column.name), [table]);
  const goTo = useMemo(
    () => spot && { row: spot.row - 1, column: Math.max(0, names.indexOf(spot.column ?? "")) },
    [spot],
  );
  const onSort = (column: string) => change(nextSort(view, column));

  return (
    <section class="table-pane" aria-label={`Table ${table.name}`}>
      <header>
        <h2>{table.name}</h2>
        <span class="quiet clip" title={table.source}>
          {table.source}
        </span>
        <IconButton
          icon={wide ? "shrink" : "expand"}
          label={wide ? "Show the answers" : "Widen the table"}
          onClick={onResize}
        />
      </header>
      {table.caption && (
        <p class="caption quiet two-lines" title={table.caption}>
          {table.caption}
        </p>
      )}
      {table.notices.length > 0 && (
        <details class="guesses" open>
          <summary>{counted(table.notices.length, "note")} from loading</summary>
          <Notes notes={table.notices} />
          <button type="button" class="link" onClick={onLoadOptions}>
            Change how files are read
          </button>
        </details>
      )}
      <Tabs
        label="Table"
        tabs={[
          { name: "Rows", count: table.rows },
          { name: "Columns", count: names.length },
        ]}
        current={tab}
        onChange={(name) => change({ tab: name })}
      >
        {tab === "Rows" && (
          <SearchBox
            label="Find rows"
            value={search}
            onSearch={(text) => change({ search: text })}
          />
        )}
      </Tabs>
      {tab === "Rows" ? (
        <Grid
          label={`Rows of ${table.name}`}
          columns={names}
          types={table.columns.map((column) => column.type)}
          total={table.rows}
          source={source}
          sort={{ column: sort, descending, onSort }}
          marked={marked}
          goTo={view === AS_LOADED ? goTo : undefined}
        />
      ) : (
        <ColumnList table={table} />
      )}
    </section>
  );
}
