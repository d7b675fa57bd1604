import example from "../../../examples/orders.csv";
import { Icon } from "../components/Icon";

interface Props {
  /** The file that is being loaded. */
  loading?: string;
  onChoose: () => void;
  onFiles: (files: File[]) => void;
}

export function Welcome({ loading, onChoose, onFiles }: Props) {
  return (
    <section class="centred welcome">
      <h1>Put questions to your tables</h1>
      <p>Figures, dates and free text alike, with the rows behind every answer.</p>
      <button type="button" class="drop-target" onClick={onChoose} disabled={loading !== undefined}>
        {loading ? <span class="spinner" /> : <Icon name="upload" />}
        <b>{loading ? `Loading ${loading}…` : "Drop files here, or choose some"}</b>
        <span class="quiet">CSV, Excel, Parquet, JSON, SQLite, DuckDB, Markdown or HTML</span>
      </button>
      <p>
        No file at hand?{" "}
        <button
          type="button"
          class="link"
          onClick={() => onFiles([new File([example], "orders.csv")])}
        >
          Try a small table of orders
        </button>
      </p>
    </section>
  );
}
