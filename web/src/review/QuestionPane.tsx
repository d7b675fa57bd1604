import { useState } from "preact/hooks";
import { Problem } from "../components/Notes";
import { useShortcuts } from "../hooks/useShortcuts";
import { answerText } from "./answerText";
import { review, type Case, type Changes, type Decision, type Remarks, type Verdict } from "./api";
import { CorrectionForm } from "./CorrectionForm";
import { RemarksForm } from "./RemarksForm";

const DONE = { accept: "accepted", correct: "corrected", discard: "discarded" };

interface Props {
  open: Case;
  reviewer: string;
  onSaved: (message: string) => Promise<void>;
  onCite: (cell: { row: number; column?: string }) => void;
}

function DecisionLine({ decision, onAgree }: { decision: Decision; onAgree?: () => void }) {
  const { reviewer, verdict, changes, note } = decision;
  const answer = changes.answerable === false ? "Unanswerable" : answerText(changes);
  return (
    <li>
      <b>{reviewer}</b> {DONE[verdict]} it.{" "}
      {[changes.question, answer, note].filter(Boolean).join(" · ")}{" "}
      {onAgree && (
        <button type="button" class="link" onClick={onAgree}>
          Agree
        </button>
      )}
    </li>
  );
}

/** One question with its grounds, and the ways to decide on it. */
export function QuestionPane({
  open: { question, mine, others },
  reviewer,
  onSaved,
  onCite,
}: Props) {
  const [remarks, setRemarks] = useState<Remarks>({
    ratings: mine?.ratings ?? {},
    flagged: mine?.flagged ?? false,
    note: mine?.note ?? "",
  });
  const [editing, setEditing] = useState(false);
  const [saving, setSaving] = useState(false);
  const [error, setError] = useState<unknown>();

  const decide = (verdict: Verdict, changes: Changes = {}) => {
    if (saving) return;
    setSaving(true);
    setError(undefined);
    void review
      .decide(question.id, reviewer, verdict, { ...remarks, ...changes })
      .then(() => onSaved(`Saved: ${DONE[verdict]} “${question.question}”`), setError)
      .finally(() => setSaving(false));
  };
  useShortcuts(
    editing
      ? { Escape: () => setEditing(false) }
      : { a: () => decide("accept"), d: () => decide("discard"), c: () => setEditing(true) },
  );
  const types = [question.labels?.["reasoning type"] ?? []].flat();
  const answer = question.answers?.join(" or ") ?? answerText(question);

  return (
    <article class="question-pane" aria-label="Question">
      <div class="question-body">
        <div class="row wrap">
          {question.kind && (
            <span class="pill" data-role="category">
              {question.kind}
            </span>
          )}
          {types.map((type) => (
            <span key={type} class="pill">
              {type}
            </span>
          ))}
          {!!question.model_labelled?.length && (
            <span
              class="pill"
              data-tone="doubt"
              title={`A model wrote: ${question.model_labelled.join(", ")}`}
            >
              model-labelled
            </span>
          )}
        </div>
        <h1>{question.question}</h1>
        <h2>Answer</h2>
        <p class="expected">
          {question.answerable === false ? "The table does not tell." : answer}
        </p>
        {question.explanation && (
          <>
            <h2>Explanation</h2>
            <p>{question.explanation}</p>
          </>
        )}
        {question.sql && <pre>{question.sql}</pre>}
        <ul class="row wrap" aria-label="Evidence">
          {question.evidence?.map((one, index) => (
            <li key={index}>
              <button type="button" class="link" title={one.quote} onClick={() => onCite(one)}>
                Row {one.row} {one.column}
              </button>
            </li>
          ))}
        </ul>
        {mine && (
          <>
            <h2>Decisions</h2>
            <ul>
              <DecisionLine decision={mine} />
              {others.map((other) => (
                <DecisionLine
                  key={other.reviewer}
                  decision={other}
                  onAgree={() => decide(other.verdict, other.changes)}
                />
              ))}
            </ul>
          </>
        )}
      </div>
      <footer>
        <RemarksForm remarks={remarks} onChange={setRemarks} />
        {error !== undefined && <Problem error={error}>Not saved.</Problem>}
        {editing ? (
          <CorrectionForm
            question={{ ...question, ...mine?.changes }}
            onSave={(changes) => decide("correct", { ...mine?.changes, ...changes })}
            onCancel={() => setEditing(false)}
          />
        ) : (
          <div class="row">
            <button class="button primary" disabled={saving} onClick={() => decide("accept")}>
              Accept
            </button>
            <button class="button" disabled={saving} onClick={() => setEditing(true)}>
              Correct
            </button>
            <button class="button" disabled={saving} onClick={() => decide("discard")}>
              Discard
            </button>
            <span class="quiet end">
              <kbd>A</kbd> <kbd>C</kbd> <kbd>D</kbd>
            </span>
          </div>
        )}
      </footer>
    </article>
  );
}
