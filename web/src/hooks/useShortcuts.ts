import { useLayoutEffect } from "preact/hooks";

/** Binds single keys. While the user types only Escape counts, and in a dialog none does. */
export function useShortcuts(actions: Record<string, () => void>) {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const action = actions[event.key];
      const target = event.target as Element;
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
      if (event.key !== "Escape" && target.closest("input, textarea, select")) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}
