import { useState } from "preact/hooks";
import { Problem, Retry } from "../components/Notes";
import { ShortcutList } from "../components/ShortcutList";
import { useLoad } from "../hooks/useLoad";
import { useShortcuts } from "../hooks/useShortcuts";
import type { Theme } from "../hooks/useTheme";
import { review, type Entry } from "./api";
import { FiguresDialog } from "./FiguresDialog";
import { QuestionList, VIEWS, type ViewName } from "./QuestionList";
import { QuestionPane } from "./QuestionPane";
import { ReviewTable, type Cited } from "./ReviewTable";

const REVIEWER = "rowsight.reviewer";
const SHORTCUTS = [
  ["A", "Accept"],
  ["C", "Correct; Ctrl Enter saves, and Esc gives up"],
  ["D", "Discard"],
  ["1 to 5", "Rate clarity, then correctness, then complexity"],
  ["F", "Flag for a second review"],
  ["J, K", "Go to the next or the previous question"],
  ["/", "Search the table"],
  ["G", "Go to the table; arrows move in it, and S sorts"],
  ["E", "Show the figures, and export"],
  ["?", "Show this list"],
];

interface Props {
  theme: Theme;
}

function NameForm({ onName }: { onName: (name: string) => void }) {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    onName((new FormData(event.target as HTMLFormElement).get("name") as string).trim());
  };
  return (
    <main class="centred">
      <img src="icon.svg" alt="" width={44} height={44} />
      <h1>Who is reviewing?</h1>
      <p>Each decision is kept under this name. A second reviewer uses another.</p>
      <form class="row" onSubmit={submit}>
        <input name="name" aria-label="Your name" maxLength={80} required autoFocus />
        <button class="button primary">Start</button>
      </form>
    </main>
  );
}

function Desk({ reviewer, theme, onLeave }: Props & { reviewer: string; onLeave: () => void }) {
  const overview = useLoad(() => review.overview(reviewer), []);
  const [view, setView] = useState<ViewName>("Not reviewed by me");
  const [chosen, setChosen] = useState<string>();
  const [saved, setSaved] = useState("");
  const [cited, setCited] = useState<Cited>();
  const [dialog, setDialog] = useState<"shortcuts" | "figures">();
  const all = overview.value?.questions ?? [];
  const listed = all.filter((entry) => VIEWS[view](entry) || entry.id === chosen);
  const current: Entry | undefined = listed.find((entry) => entry.id === chosen) ?? listed[0];
  // The question in view stays there, whatever other reviewers do meanwhile.
  if (current && chosen !== current.id) setChosen(current.id);
  const shown = useLoad(
    async () => current && review.question(current.id, reviewer),
    [current?.id, current?.mine],
  );
  const open = shown.value?.question.id === current?.id ? shown.value : undefined;

  const step = (by: number) =>
    setChosen(listed[listed.findIndex((one) => one === current) + by]?.id ?? chosen);
  const onSaved = async (message: string) => {
    setSaved(message);
    const now = await review.overview(reviewer).catch(() => overview.value);
    if (now) overview.set(now);
    shown.reload();
    const waiting =
      now?.questions.filter((entry) => VIEWS[view](entry) && entry.id !== chosen) ?? [];
    const place = (id?: string) => all.findIndex((entry) => entry.id === id);
    setChosen((waiting.find((entry) => place(entry.id) > place(chosen)) ?? waiting[0])?.id);
  };
  const focus = (selector: string) => document.querySelector<HTMLElement>(selector)?.focus();
  useShortcuts({
    j: () => step(1),
    k: () => step(-1),
    e: () => setDialog("figures"),
    g: () => focus(".grid"),
    "/": () => focus(".table-pane .search input"),
    "?": () => setDialog("shortcuts"),
  });
  const onClose = () => setDialog(undefined);
  const error = overview.error ?? shown.error;

  return (
    <div class="review">
      <QuestionList
        {...{ reviewer, view, listed, theme, saved, onLeave }}
        done={all.filter((entry) => entry.mine).length}
        total={all.length}
        current={current?.id}
        onView={(name) => {
          setView(name);
          setChosen(undefined);
        }}
        onSelect={setChosen}
        onOpen={setDialog}
      />
      <main>
        {error !== undefined && (
          <div class="centred">
            <Problem error={error}>
              <Retry onClick={() => [overview, shown].forEach((part) => part.reload())} />
            </Problem>
          </div>
        )}
        {open && (
          <>
            <QuestionPane
              key={open.question.id}
              {...{ open, reviewer, onSaved }}
              onCite={(one) => setCited({ ...one, id: open.question.id })}
            />
            <ReviewTable
              key={`${open.question.id} table`}
              question={open.question}
              cited={cited?.id === open.question.id ? cited : undefined}
            />
          </>
        )}
        {overview.value && !current && (
          <div class="centred">
            <h1>Nothing is left in this list</h1>
            <button class="button primary" onClick={() => setDialog("figures")}>
              Figures and export
            </button>
          </div>
        )}
      </main>
      {dialog === "shortcuts" && <ShortcutList shortcuts={SHORTCUTS} onClose={onClose} />}
      {dialog === "figures" && <FiguresDialog reviewer={reviewer} onClose={onClose} />}
    </div>
  );
}

/** The page of `rowsight review`: a list of questions, one of them, and its table. */
export function ReviewPage({ theme }: Props) {
  const [reviewer, setReviewer] = useState(localStorage.getItem(REVIEWER) ?? "");
  const onName = (name: string) => {
    localStorage.setItem(REVIEWER, name);
    setReviewer(name);
  };
  if (!reviewer) return <NameForm onName={onName} />;
  return <Desk {...{ reviewer, theme }} onLeave={() => onName("")} />;
}
