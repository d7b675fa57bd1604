import type { Answer, Reading } from "../api/types";
import { cellText, counted, percent } from "../format";

function outcome({ columns, rows }: Reading) {
  if (columns.length === 0) return "Not run yet";
  if (rows.length !== 1) return rows.length < 1000 ? counted(rows.length, "row") : "Many rows";
  return (
    rows
      .flat()
      .map((cell) => cellText(cell))
      .join(", ") || "Nothing"
  );
}

interface Props {
  answer: Answer;
  /** Whether the user has yet to choose. */
  isOpen: boolean;
  onPick: (index: number) => void;
}

/** The ways to read a question, of which the user picks one. The answer's own is number 0. */
export function Readings({ answer, isOpen, onPick }: Props) {
  const choices = [answer, ...answer.alternatives].map((reading, index) => (
    <li key={reading.sql}>
      <button
        type="button"
        class="reading-choice"
        title={reading.sql}
        onClick={() => onPick(index)}
      >
        <span>{reading.reading || reading.sql}</span>
        <b class="clip">{outcome(reading)}</b>
        <span class="quiet figures">{percent(reading.confidence)}</span>
      </button>
    </li>
  ));
  if (isOpen)
    return (
      <section class="readings" aria-label="Readings">
        <h4>Which did you mean?</h4>
        <ul>{choices}</ul>
      </section>
    );
  return (
    <details class="readings" key={answer.id}>
      <summary>{counted(answer.alternatives.length, "other reading")}</summary>
      <ul>{choices.slice(1)}</ul>
    </details>
  );
}
