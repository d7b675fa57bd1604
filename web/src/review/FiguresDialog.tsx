import { useState } from "preact/hooks";
import { Dialog } from "../components/Dialog";
import { Problem } from "../components/Notes";
import { useLoad } from "../hooks/useLoad";
import { review, type Figures } from "./api";

function FigureTable({ title, rows }: { title: string; rows: Figures[string] }) {
  const keys = Object.keys(rows[0] ?? {});
  return (
    <table class="figure-table" hidden={rows.length === 0}>
      <caption>{title}</caption>
      <thead>
        <tr>
          {keys.map((key) => (
            <th key={key}>{key}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>
            {keys.map((key) => (
              <td key={key}>{row[key] ?? "–"}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function FiguresDialog({ reviewer, onClose }: { reviewer: string; onClose: () => void }) {
  const { value, error } = useLoad(() => review.overview(reviewer), []);
  const [outcome, setOutcome] = useState<{ error?: unknown }>();
  const exportAccepted = () =>
    void review.exportAccepted().then(
      () => setOutcome({}),
      (failure: unknown) => setOutcome({ error: failure }),
    );
  const failure = error ?? outcome?.error;
  return (
    <Dialog title="Figures and export" onClose={onClose}>
      {Object.entries(value?.figures ?? {}).map(([title, rows]) => (
        <FigureTable key={title} {...{ title, rows }} />
      ))}
      {failure !== undefined && <Problem error={failure} />}
      <div class="row">
        <button class="button primary" onClick={exportAccepted}>
          Export the accepted questions
        </button>
        {outcome && !failure && (
          <span class="quiet">Wrote accepted.jsonl in the benchmark’s folder.</span>
        )}
      </div>
    </Dialog>
  );
}
