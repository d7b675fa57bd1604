import { useEffect, useMemo, useState } from "preact/hooks";
import type { Page } from "../api/types";

export type RowSource = (offset: number, limit: number, signal: AbortSignal) => Promise<Page>;

const PAGE_ROWS = 100;
const KEPT_PAGES = 40;
/** Pages that a drag of the scroll bar only passes are never fetched. */
const SETTLE_MS = 40;

/** The rows `first` to `last` of a source, fetched page by page as they come into view. */
export function usePages(source: RowSource, first: number, last: number) {
  const held = useMemo<{ pages: Map<number, Page>; sample?: Page; error?: unknown }>(
    () => ({ pages: new Map() }),
    [source],
  );
  const [, setChanges] = useState(0);
  const [attempt, setAttempt] = useState(0);
  const firstPage = Math.floor(first / PAGE_ROWS);
  const lastPage = Math.floor(last / PAGE_ROWS);

  useEffect(() => {
    const request = new AbortController();
    const fetchMissing = async () => {
      held.error = undefined;
      for (let index = firstPage; index <= lastPage; index++) {
        if (held.pages.has(index)) continue;
        const page = await source(index * PAGE_ROWS, PAGE_ROWS, request.signal);
        held.sample ??= page;
        held.pages.set(index, page);
        for (const old of [...held.pages.keys()].slice(0, -KEPT_PAGES))
          if (old < firstPage || old > lastPage) held.pages.delete(old);
        setChanges((count) => count + 1);
      }
    };
    const fail = (error: unknown) => {
      if (request.signal.aborted) return;
      held.error = error;
      setChanges((count) => count + 1);
    };
    const timer = setTimeout(() => void fetchMissing().catch(fail), held.sample ? SETTLE_MS : 0);
    return () => {
      clearTimeout(timer);
      request.abort();
    };
  }, [held, firstPage, lastPage, attempt]);

  const rowAt = (index: number) => {
    const page = held.pages.get(Math.floor(index / PAGE_ROWS));
    return { cells: page?.rows[index % PAGE_ROWS], place: page?.places[index % PAGE_ROWS] };
  };
  return { sample: held.sample, error: held.error, rowAt, retry: () => setAttempt(attempt + 1) };
}
