import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Icon, IconButton } from "../components/Icon";

interface Props {
  field: RefObject<HTMLTextAreaElement | null>;
  subject: string;
  /** The question that the next one may build on. */
  follows?: string;
  last?: { title: string; isSql: boolean };
  onUnfollow: () => void;
  onSubmit: (text: string, isSql: boolean) => void;
}

export function Composer({ field, subject, follows, last, onUnfollow, onSubmit }: Props) {
  const [text, setText] = useState("");
  const [isSql, setIsSql] = useState(false);
  useLayoutEffect(() => {
    if (!field.current) return;
    field.current.style.height = "";
    if (text) field.current.style.height = `${field.current.scrollHeight}px`;
  }, [text, isSql]);

  const submit = (event: Event) => {
    event.preventDefault();
    if (!text.trim()) return;
    onSubmit(text.trim(), isSql);
    setText("");
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) submit(event);
    if (event.key !== "ArrowUp" || text || !last) return;
    event.preventDefault();
    setText(last.title);
    setIsSql(last.isSql);
  };
  const hint = follows ? "Ask a follow-up, or something new" : `Ask about ${subject}`;

  return (
    <form class="composer" onSubmit={submit}>
      <textarea
        ref={field}
        rows={1}
        class={isSql ? "code" : undefined}
        aria-label={isSql ? "Query" : "Question"}
        placeholder={isSql ? "SELECT … FROM t WHERE ai_filter(column, 'Is it …?')" : hint}
        spellcheck={!isSql}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <div class="row">
        <div class="segments" role="group" aria-label="Language">
          {[false, true].map((sql) => (
            <button
              key={sql}
              type="button"
              aria-pressed={isSql === sql}
              onClick={() => {
                setIsSql(sql);
                field.current?.focus();
              }}
            >
              {sql ? "SQL" : "English"}
            </button>
          ))}
        </div>
        {follows && !isSql && (
          <span class="follows quiet">
            <Icon name="follow" />
            <span class="clip">{follows}</span>
            <IconButton icon="close" label="Start afresh" onClick={onUnfollow} />
          </span>
        )}
        <button class="button primary end" disabled={!text.trim()}>
          {isSql ? "Run" : "Ask"}
        </button>
      </div>
    </form>
  );
}
