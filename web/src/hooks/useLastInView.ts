import { useEffect, useRef } from "preact/hooks";

/** For a scrolling list: keeps its last child in view as it grows, until the user takes over. */
export function useLastInView(lastKey: unknown) {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const last = list.current?.lastElementChild;
    if (!last || lastKey === undefined) return;
    const observer = new ResizeObserver(() => last.scrollIntoView({ block: "start" }));
    observer.observe(last);
    const following = new AbortController();
    following.signal.onabort = () => observer.disconnect();
    for (const name of ["wheel", "pointerdown", "keydown"])
      list.current?.addEventListener(name, () => following.abort(), {
        signal: following.signal,
        passive: true,
      });
    return () => following.abort();
  }, [lastKey]);
  return list;
}
