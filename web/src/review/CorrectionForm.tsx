import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { answerText, rowsOf } from "./answerText";
import type { Changes, Question } from "./api";

interface Props {
  question: Question;
  onSave: (changes: Changes) => void;
  onCancel: () => void;
}

export function CorrectionForm({ question, onSave, onCancel }: Props) {
  const [text, setText] = useState(question.question);
  const [answer, setAnswer] = useState(answerText(question));
  const [answerable, setAnswerable] = useState(question.answerable ?? true);
  const first = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => first.current?.focus(), []);
  const save = (event: Event) => {
    event.preventDefault();
    // An answer that was left alone keeps its exact cells.
    const expect = answer === answerText(question) ? {} : { expect: rowsOf(answer) };
    onSave({ question: text, answerable, ...expect });
  };
  return (
    <form
      class="correction"
      onSubmit={save}
      onKeyDown={(event) =>
        event.key === "Enter" && (event.ctrlKey || event.metaKey) && save(event)
      }
    >
      <textarea
        ref={first}
        aria-label="Corrected question"
        rows={3}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <textarea
        aria-label="Corrected answer"
        placeholder="A row to a line, with | between cells"
        rows={2}
        disabled={!answerable}
        value={answer}
        onInput={(event) => setAnswer(event.currentTarget.value)}
      />
      <div class="row">
        <button class="button primary">Save the correction</button>
        <button type="button" class="button" onClick={onCancel}>
          Cancel
        </button>
        <label class="row end quiet">
          <input
            type="checkbox"
            checked={!answerable}
            onChange={() => setAnswerable(!answerable)}
          />
          The table does not tell
        </label>
      </div>
    </form>
  );
}
