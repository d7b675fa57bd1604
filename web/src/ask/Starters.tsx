import type { Column, Table } from "../api/types";
import { Icon } from "../components/Icon";

function examplesFor(table: Table) {
  const first = (role: Column["role"]) =>
    table.columns.find((column) => column.role === role)?.name.replaceAll("_", " ");
  const [measure, category] = [first("measure"), first("category")];
  return [
    measure && category && `What is the average ${measure} by ${category}?`,
    category && `What is the most common ${category}?`,
    measure && first("date") && `How does ${measure} change over time?`,
    first("free text") && `What are the main themes in ${first("free text")}?`,
    "Give me an overview of this table",
  ].filter((question) => question !== undefined);
}

/** What an empty thread shows: questions that suit the table's columns. */
export function Starters({ table, onAsk }: { table: Table; onAsk: (question: string) => void }) {
  return (
    <div class="starters">
      <h1>What do you want to know?</h1>
      <p class="quiet">Ask in your own words, or start with one of these.</p>
      {examplesFor(table).map((question) => (
        <button key={question} type="button" class="button" onClick={() => onAsk(question)}>
          <Icon name="ask" />
          {question}
        </button>
      ))}
    </div>
  );
}
