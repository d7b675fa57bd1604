import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { api } from "./api";
import type { Contents } from "./api/types";
import { AskPane } from "./ask/AskPane";
import { CorrectionsDialog, SavedDialog } from "./ask/LibraryDialogs";
import { useLibrary } from "./ask/useLibrary";
import { useThread } from "./ask/useThread";
import { Icon, IconButton } from "./components/Icon";
import { Problem } from "./components/Notes";
import { ShortcutList } from "./components/ShortcutList";
import { useShortcuts } from "./hooks/useShortcuts";
import type { Theme } from "./hooks/useTheme";
import { Sidebar, type Opened } from "./Sidebar";
import { LoadDialog } from "./tables/LoadDialog";
import { TablePane, type Spot } from "./tables/TablePane";
import { useFiles } from "./tables/useFiles";
import { Welcome } from "./tables/Welcome";

/** A narrow screen shows one of these at a time. */
const PANES = [
  { name: "Ask", icon: "ask" },
  { name: "Table", icon: "table" },
  { name: "Library", icon: "menu" },
] as const;

const SHORTCUTS = [
  ["/", "Write a question"],
  ["Enter", "Ask; with Shift, start a new line"],
  ["↑", "Bring back the last question"],
  ["Esc", "Stop the latest question"],
  ["Ctrl Enter", "Run edited SQL"],
  ["G", "Go to the table; arrows, Page Up, Page Down, Home and End move in it"],
  ["S", "In the table, sort by the current column"],
  ["O", "Open files"],
  ["?", "Show this list"],
];

interface Props {
  contents: Contents;
  theme: Theme;
}

/** The page for asking: the library, the questions and a table, side by side. */
export function Workbench({ contents, theme }: Props) {
  const [pane, setPane] = useState<(typeof PANES)[number]["name"]>("Ask");
  const [wide, setWide] = useState(false);
  const [dialog, setDialog] = useState<Opened>();
  const [error, setError] = useState<unknown>();
  const [spot, setSpot] = useState<Spot>();
  const files = useFiles(contents, setError);
  const library = useLibrary(setError);
  const thread = useThread();
  const field = useRef<HTMLTextAreaElement>(null);
  const { table } = files;

  const latest = thread.entries.findLast((entry) => entry.answer)?.answer;
  const marked = useMemo(() => {
    const rows =
      latest?.evidence.flatMap((one) => (one.table === table?.name ? one.row : [])) ?? [];
    return new Set(rows.length === table?.rows ? [] : rows); // To mark every row tells nothing.
  }, [latest, table]);

  // A question may be answered from another table than the one in view.
  useLayoutEffect(() => {
    const used = latest?.evidence.map((one) => one.table) ?? [];
    if (used[0] && !used.includes(table?.name ?? "")) files.select(used[0]);
  }, [latest?.id]);

  const showAnswers = () => {
    setPane("Ask");
    setWide(false);
  };
  const showTable = (name: string, cell?: Spot) => {
    files.select(name);
    setSpot(cell);
    setPane("Table");
  };
  /** Waits until the pane that holds it is shown. */
  const focus = (find: () => HTMLElement | null) => setTimeout(() => find()?.focus());
  useLayoutEffect(() => {
    if (table && matchMedia("(hover: hover)").matches) field.current?.focus();
  }, [table === undefined]);
  useShortcuts({
    "/": () => {
      showAnswers();
      focus(() => field.current);
    },
    g: () => {
      setPane("Table");
      focus(() => document.querySelector(".table-pane [tabindex='0']:not(button)"));
    },
    o: files.choose,
    "?": () => setDialog("shortcuts"),
    Escape: () => {
      const running = thread.entries.findLast((entry) => entry.running);
      if (error !== undefined) setError(undefined);
      else if (running) thread.stop(running.key);
    },
  });
  const onClose = () => setDialog(undefined);

  return (
    <div class="workbench" data-pane={pane} data-wide={wide}>
      <Sidebar
        contents={files.contents}
        current={table?.name}
        loading={files.loading}
        library={library}
        theme={theme}
        onSelect={showTable}
        onChoose={files.choose}
        onRemove={files.remove}
        onOpen={setDialog}
      />
      <main>
        {table ? (
          <>
            <AskPane
              {...{ table, thread, library, field }}
              subject={files.contents.tables.length > 1 ? "these tables" : table.name}
              onShow={(cell) => showTable(cell.table, cell)}
              onError={setError}
            />
            <TablePane
              key={JSON.stringify(table)}
              {...{ table, marked, wide }}
              spot={spot?.table === table.name ? spot : undefined}
              onResize={() => setWide(!wide)}
              onLoadOptions={() => setDialog("load options")}
            />
          </>
        ) : (
          <Welcome loading={files.loading} onChoose={files.choose} onFiles={files.add} />
        )}
      </main>
      <nav class="pane-switch" aria-label="Panes">
        {PANES.map(({ name, icon }) => (
          <button
            key={name}
            type="button"
            aria-current={name === pane}
            onClick={() => setPane(name)}
          >
            <Icon name={icon} />
            {name}
          </button>
        ))}
      </nav>
      {files.hovering && <div class="drop-veil">Drop to add</div>}
      {error !== undefined && (
        <div class="toast">
          <Problem error={error}>
            <IconButton icon="close" label="Dismiss" onClick={() => setError(undefined)} />
          </Problem>
        </div>
      )}
      {dialog === "shortcuts" && <ShortcutList shortcuts={SHORTCUTS} onClose={onClose} />}
      {dialog === "corrections" && <CorrectionsDialog library={library} onClose={onClose} />}
      {dialog === "load options" && (
        <LoadDialog options={files.contents.load} onApply={files.reload} onClose={onClose} />
      )}
      {typeof dialog === "object" && (
        <SavedDialog
          saved={dialog}
          tables={files.contents.tables}
          {...{ library, onClose }}
          onRun={(name) => {
            const { id, question, sql } = dialog;
            thread.start(question || sql, !question, api.runSaved(id, name));
            showAnswers();
          }}
        />
      )}
    </div>
  );
}
