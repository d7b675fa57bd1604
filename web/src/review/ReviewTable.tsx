import { useMemo, useState } from "preact/hooks";
import type { Page } from "../api/types";
import { Grid, nextSort } from "../components/Grid";
import { Icon } from "../components/Icon";
import { Problem, Retry } from "../components/Notes";
import { SearchBox } from "../components/SearchBox";
import type { RowSource } from "../components/usePages";
import { useLoad } from "../hooks/useLoad";
import { review, type Question } from "./api";
import { viewOf, type View } from "./tableView";

/** A cell of a question's evidence. */
export interface Cited {
  id: string;
  row: number;
  column?: string;
}

interface Props {
  question: Question;
  cited?: Cited;
}

const WHOLE: View = { search: "", filters: {}, sort: "", descending: false };

function Loaded({ table, question, cited }: Props & { table: Page }) {
  // A newly cited cell undoes the view, which could hide it.
  const [chosen, setChosen] = useState({ view: WHOLE, cited });
  const view = chosen.cited === cited ? chosen.view : WHOLE;
  const change = (part: Partial<View>) => setChosen({ view: { ...view, ...part }, cited });
  const source = useMemo<RowSource>(() => {
    const { rows, places, ...rest } = viewOf(table, view);
    return (offset, limit) =>
      Promise.resolve({
        ...rest,
        rows: rows.slice(offset, offset + limit),
        places: places.slice(offset, offset + limit),
      });
  }, [view]);
  const marked = useMemo(() => new Set(question.evidence?.map((one) => one.row)), []);
  const goTo = useMemo(
    () =>
      cited && {
        row: cited.row - 1,
        column: Math.max(0, table.columns.indexOf(cited.column ?? "")),
      },
    [cited],
  );
  const setFilter = (column: string, filter: string) => {
    const all = Object.entries({ ...view.filters, [column]: filter });
    change({ filters: Object.fromEntries(all.filter(([, text]) => text)) });
  };
  const addFilter = (event: SubmitEvent) => {
    event.preventDefault();
    const fields = new FormData(event.target as HTMLFormElement);
    setFilter(fields.get("column") as string, (fields.get("filter") as string).trim());
  };
  return (
    <>
      <form class="row wrap filters" onSubmit={addFilter}>
        <select name="column" aria-label="Column to filter">
          {table.columns.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
        <input name="filter" aria-label="Filter" placeholder="text, =text or >100" />
        <button class="button">Filter</button>
        {Object.entries(view.filters).map(([column, filter]) => (
          <button
            key={column}
            type="button"
            class="button"
            title="Remove this filter"
            onClick={() => setFilter(column, "")}
          >
            {column} {filter}
            <Icon name="close" />
          </button>
        ))}
        <SearchBox
          label="Find rows"
          value={view.search}
          onSearch={(search) => change({ search })}
        />
      </form>
      <Grid
        label={`Rows of ${question.table}`}
        columns={table.columns}
        types={table.types}
        total={table.total}
        {...{ source, marked }}
        sort={{
          column: view.sort,
          descending: view.descending,
          onSort: (column) => change(nextSort(view, column)),
        }}
        goTo={view === WHOLE ? goTo : undefined}
      />
    </>
  );
}

/** A question's table, with its evidence rows tinted. */
export function ReviewTable({ question, cited }: Props) {
  const { value, error, reload } = useLoad(() => review.table(question.id), []);
  return (
    <section class="table-pane" aria-label="Table">
      <header>
        <h2>{question.table}</h2>
      </header>
      {error !== undefined && (
        <Problem error={error}>
          <Retry onClick={reload} />
        </Problem>
      )}
      {value && <Loaded table={value} {...{ question, cited }} />}
    </section>
  );
}
