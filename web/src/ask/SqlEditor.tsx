import { useState } from "preact/hooks";

export function SqlEditor({ sql, onRun }: { sql: string; onRun: (sql: string) => void }) {
  const [text, setText] = useState(sql);
  return (
    <div class="sql-editor">
      <textarea
        aria-label="SQL"
        spellcheck={false}
        rows={4}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) onRun(text);
        }}
      />
      <div class="row">
        <button
          type="button"
          class="button primary"
          disabled={text === sql || !text.trim()}
          onClick={() => onRun(text)}
        >
          Run edited SQL
        </button>
        {text !== sql && (
          <button type="button" class="button" onClick={() => setText(sql)}>
            Reset
          </button>
        )}
        <span class="quiet end key-hint">
          <kbd>Ctrl Enter</kbd>
        </span>
      </div>
    </div>
  );
}
