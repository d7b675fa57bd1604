import { useState } from "preact/hooks";
import type { SavedQuestion, Table } from "../api/types";
import { Dialog } from "../components/Dialog";
import { questionText, verdictText } from "../format";
import type { Library } from "./useLibrary";

interface Props {
  library: Library;
  onClose: () => void;
}

export function CorrectionsDialog({ library, onClose }: Props) {
  return (
    <Dialog title="Your corrections" onClose={onClose}>
      <p class="quiet">
        {library.corrections.length === 0
          ? "None yet. Where an answer rests on reading text, you can overrule each row under Evidence or Verdicts."
          : "Each holds wherever the same text meets the same question, on the command line too."}
      </p>
      <ul class="records">
        {library.corrections.toReversed().map((correction) => (
          <li key={correction.id}>
            <p class="passage">{correction.excerpt}</p>
            <div class="row">
              <span class="quiet clip">{questionText(correction)}</span>
              <span class="pill">{verdictText(correction.value)}</span>
              <button
                type="button"
                class="link end"
                onClick={() => library.removeCorrection(correction.id)}
              >
                Withdraw
              </button>
            </div>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

interface SavedProps extends Props {
  saved: SavedQuestion;
  tables: Table[];
  /** An empty name leaves the choice of table to the server. */
  onRun: (table: string) => void;
}

export function SavedDialog({ saved, tables, library, onRun, onClose }: SavedProps) {
  const [table, setTable] = useState("");
  const closing = (action: () => void) => () => {
    action();
    onClose();
  };
  return (
    <Dialog title={saved.question || "Saved query"} onClose={onClose}>
      {saved.reading && <p class="reading">{saved.reading}</p>}
      <pre>{saved.sql}</pre>
      {tables.length === 0 && <p class="quiet">Add a file to run this on.</p>}
      <div class="row wrap">
        <button
          type="button"
          class="button primary"
          autofocus
          disabled={tables.length === 0}
          onClick={closing(() => onRun(table))}
        >
          Run
        </button>
        <label class="row">
          on
          <select value={table} onChange={(event) => setTable(event.currentTarget.value)}>
            <option value="">the latest table that fits</option>
            {tables.map(({ name }) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <button
          type="button"
          class="button end"
          onClick={closing(() => library.removeSaved(saved.id))}
        >
          Delete
        </button>
      </div>
    </Dialog>
  );
}
