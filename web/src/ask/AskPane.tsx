import type { RefObject } from "preact";
import { useState } from "preact/hooks";
import { api } from "../api";
import type { Table } from "../api/types";
import { useLastInView } from "../hooks/useLastInView";
import type { Spot } from "../tables/TablePane";
import { Card } from "./Card";
import { Composer } from "./Composer";
import { Starters } from "./Starters";
import type { Library } from "./useLibrary";
import type { Thread } from "./useThread";

interface Props {
  table: Table;
  /** What questions are about, in words. */
  subject: string;
  thread: Thread;
  library: Library;
  field: RefObject<HTMLTextAreaElement | null>;
  onShow: (spot: Spot) => void;
  onError: (error: unknown) => void;
}

/** The questions so far, and the box for the next. */
export function AskPane({ table, subject, thread, field, ...shared }: Props) {
  const { entries } = thread;
  const last = entries.at(-1);
  // The latest answer is followed up, unless the user has chosen otherwise since it was asked.
  const [choice, setChoice] = useState<{ key?: number; since?: number }>();
  const followed =
    choice && choice.since === last?.key
      ? entries.find((entry) => entry.key === choice.key)
      : entries.findLast((entry) => entry.answer?.sql);

  const list = useLastInView(last?.key);

  const submit = (text: string, isSql = false) =>
    thread.start(text, isSql, isSql ? api.sql(text) : api.ask(text, followed?.answer?.id));

  return (
    <section class="ask-pane" aria-label="Questions">
      <div class="thread" ref={list}>
        {entries.length === 0 && <Starters table={table} onAsk={submit} />}
        {entries.map((entry) => (
          <Card
            key={entry.key}
            entry={entry}
            thread={thread}
            onFollow={() => {
              setChoice({ key: entry.key, since: last?.key });
              field.current?.focus();
            }}
            {...shared}
          />
        ))}
      </div>
      <Composer
        field={field}
        subject={subject}
        follows={followed?.title}
        last={last}
        onUnfollow={() => setChoice({ since: last?.key })}
        onSubmit={submit}
      />
    </section>
  );
}
