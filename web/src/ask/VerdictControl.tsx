import type { Cell, Verdict } from "../api/types";
import { cellText, percent, questionText, verdictText } from "../format";

/** Sets the user's verdict on a text; without a value, withdraws it. */
export type Correct = (verdict: Verdict, value?: Cell) => void;

interface Props {
  verdict: Verdict;
  onCorrect: Correct;
}

function Input({ verdict, onCorrect }: Props) {
  const label = questionText(verdict);
  if (verdict.function === "ai_filter")
    return (
      <div class="segments" role="group" aria-label={label}>
        {[true, false].map((value) => (
          <button
            key={value}
            type="button"
            aria-pressed={verdict.value === value}
            onClick={() => verdict.value !== value && onCorrect(verdict, value)}
          >
            {verdictText(value)}
          </button>
        ))}
      </div>
    );
  if (verdict.function === "ai_classify")
    return (
      <select
        aria-label={label}
        value={cellText(verdict.value)}
        onChange={(event) => onCorrect(verdict, event.currentTarget.value)}
      >
        {verdict.labels.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    );
  const isNumber = verdict.function === "ai_number";
  const commit = ({ value, validity }: HTMLInputElement) => {
    if (validity.valid) onCorrect(verdict, value === "" ? null : isNumber ? Number(value) : value);
  };
  return (
    <input
      key={verdict.correction}
      {...(isNumber ? { type: "number", step: "any" } : { type: "text" })}
      aria-label={label}
      placeholder={verdictText(null)}
      defaultValue={cellText(verdict.value)}
      onChange={(event) => commit(event.currentTarget)}
    />
  );
}

/** What a text was taken to say, which the user can overrule. */
export function VerdictControl({ verdict, onCorrect }: Props) {
  return (
    <div class="verdict">
      <span class="quiet clip" title={questionText(verdict)}>
        {questionText(verdict)}
      </span>
      <Input verdict={verdict} onCorrect={onCorrect} />
      {verdict.correction ? (
        <span class="verdict-source">
          Yours ·{" "}
          <button type="button" class="link" onClick={() => onCorrect(verdict)}>
            Undo
          </button>
        </span>
      ) : (
        <span class="verdict-source quiet">{percent(verdict.certainty)} sure</span>
      )}
    </div>
  );
}
