import { useLayoutEffect } from "preact/hooks";
import { Icon } from "../components/Icon";
import { PageSettings } from "../components/PageSettings";
import type { Theme } from "../hooks/useTheme";
import type { Entry } from "./api";

export const VIEWS = {
  "Not reviewed by me": (entry: Entry) => !entry.mine,
  "Not reviewed by anyone": (entry: Entry) => entry.reviews === 0,
  "Second review": (entry: Entry) => !entry.mine && entry.reviews > 0,
  "Flagged or disputed": (entry: Entry) => entry.state === "flagged" || entry.state === "disputed",
  "All questions": () => true,
};
export type ViewName = keyof typeof VIEWS;

const TONES: Partial<Record<Entry["state"], string>> = {
  accepted: "good",
  corrected: "good",
  flagged: "doubt",
  disputed: "doubt",
};

interface Props {
  reviewer: string;
  view: ViewName;
  listed: Entry[];
  current?: string;
  done: number;
  total: number;
  /** What was last confirmed to be on disk. */
  saved: string;
  theme: Theme;
  onView: (name: ViewName) => void;
  onSelect: (id: string) => void;
  onOpen: (dialog: "shortcuts" | "figures") => void;
  onLeave: () => void;
}

export function QuestionList({ listed, current, done, total, theme, ...props }: Props) {
  useLayoutEffect(() => {
    document.querySelector(".review [aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [current]);
  return (
    <aside class="sidebar" aria-label="Questions">
      <div class="brand">
        <img src="icon.svg" alt="" width={22} height={22} />
        Review
        <span class="count end">
          {done} of {total}
        </span>
      </div>
      <progress value={done} max={total || 1} aria-label="Reviewed by me" />
      <p class="quiet hint clip" role="status">
        {props.saved || "Each decision is saved at once."}
      </p>
      <select
        aria-label="List"
        value={props.view}
        onChange={(event) => props.onView(event.currentTarget.value as ViewName)}
      >
        {Object.keys(VIEWS).map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <ul class="sidebar-lists">
        {listed.map(({ id, question, state }) => (
          <li key={id}>
            <button
              type="button"
              class="item"
              aria-current={id === current}
              onClick={() => props.onSelect(id)}
            >
              <span class="two-lines">{question}</span>
              {state !== "open" && (
                <span class="pill end" data-tone={TONES[state]}>
                  {state}
                </span>
              )}
            </button>
          </li>
        ))}
      </ul>
      <button type="button" class="item" onClick={() => props.onOpen("figures")}>
        <Icon name="download" />
        Figures and export
      </button>
      <PageSettings theme={theme} onShortcuts={() => props.onOpen("shortcuts")} />
      <button type="button" class="item" onClick={props.onLeave}>
        <Icon name="pencil" />
        <span class="clip">Not {props.reviewer}?</span>
      </button>
    </aside>
  );
}
