import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../api";
import type { Work } from "../api/client";
import type { Answer, Glimpse, Progress, WorkEvent } from "../api/types";

const ANSWERS = "rowsight.answers";
const GLIMPSES = 4;

export interface Running {
  progress?: Progress;
  glimpses: Glimpse[];
  messages: string[];
}

/** One question on the page. Its answer stays in view while a revised one is worked out. */
export interface Entry {
  key: number;
  title: string;
  isSql: boolean;
  answer?: Answer;
  /** The short text of the answer that this one replaced. */
  previous?: string;
  running?: Running;
  stopped?: boolean;
  error?: unknown;
  /** What was last tried. */
  work?: Work;
}

function after(running: Running, { name, data }: WorkEvent): Running {
  if (name === "progress") return { ...running, progress: data };
  if (name === "message") return { ...running, messages: [...running.messages, data.message] };
  return { ...running, glimpses: [data, ...running.glimpses].slice(0, GLIMPSES) };
}

/** The questions of this tab and their answers, which a reload brings back. */
export function useThread() {
  const [entries, setEntries] = useState<Entry[]>([]);
  const [restored, setRestored] = useState(false);
  const requests = useRef(new Map<number, AbortController>()).current;
  const count = useRef(0);

  useEffect(() => {
    const ids = sessionStorage.getItem(ANSWERS)?.split(" ").filter(Boolean) ?? [];
    void Promise.all(ids.map((id) => api.answer(id).catch(() => undefined))).then((answers) => {
      const kept = answers.flatMap((answer) => {
        if (!answer) return [];
        const title = answer.question || answer.sql;
        return { key: count.current++, title, isSql: !answer.question, answer };
      });
      setEntries((newer) => [...kept, ...newer]);
      setRestored(true);
    });
  }, []);
  const ids = entries.flatMap((entry) => entry.answer?.id ?? []).join(" ");
  useLayoutEffect(() => {
    if (restored) sessionStorage.setItem(ANSWERS, ids);
  }, [ids, restored]);

  const update = (key: number, change: (entry: Entry) => Partial<Entry>) =>
    setEntries((all) => all.map((one) => (one.key === key ? { ...one, ...change(one) } : one)));

  const run = (key: number, work: Work) => {
    requests.get(key)?.abort();
    const request = new AbortController();
    requests.set(key, request);
    const report = (change: (entry: Entry) => Partial<Entry>) => {
      if (!request.signal.aborted) update(key, change);
    };
    const running = { glimpses: [], messages: [] };
    report(() => ({ running, work, error: undefined, stopped: false }));
    work(request.signal, (event) =>
      report((entry) => ({ running: after(entry.running ?? running, event) })),
    ).then(
      (answer) => report((entry) => ({ answer, previous: entry.answer?.text, running: undefined })),
      (error: unknown) => report(() => ({ error, running: undefined })),
    );
  };

  return {
    entries,
    run,
    start(title: string, isSql: boolean, work: Work) {
      const key = count.current++;
      setEntries((all) => [...all, { key, title, isSql }]);
      run(key, work);
    },
    restart(key: number, title: string, work: Work) {
      update(key, () => ({ title }));
      run(key, work);
    },
    stop(key: number) {
      requests.get(key)?.abort();
      update(key, () => ({ running: undefined, stopped: true }));
    },
    remove(key: number) {
      requests.get(key)?.abort();
      setEntries((all) => all.filter((entry) => entry.key !== key));
    },
  };
}

export type Thread = ReturnType<typeof useThread>;
