import type { Contents, SavedQuestion } from "./api/types";
import type { Library } from "./ask/useLibrary";
import { Icon, IconButton } from "./components/Icon";
import { grouped } from "./format";
import { PageSettings } from "./components/PageSettings";
import type { Theme } from "./hooks/useTheme";

/** A dialog of the workbench. */
export type Opened = "corrections" | "shortcuts" | "load options" | SavedQuestion;

interface Props {
  contents: Contents;
  current?: string;
  /** The file that is being loaded. */
  loading?: string;
  library: Library;
  theme: Theme;
  onSelect: (table: string) => void;
  onChoose: () => void;
  onRemove: (file: string) => void;
  onOpen: (dialog: Opened) => void;
}

export function Sidebar({ contents, current, loading, library, theme, ...actions }: Props) {
  return (
    <aside class="sidebar" aria-label="Library">
      <div class="brand">
        <img src="icon.svg" alt="" width={24} height={24} />
        rowsight
      </div>
      <div class="sidebar-lists">
        <h2>Tables</h2>
        <ul>
          {contents.tables.map(({ name, rows }) => {
            const file = contents.files.find(({ tables }) => tables.includes(name));
            return (
              <li key={name} class="item-row">
                <button
                  type="button"
                  class="item"
                  aria-current={name === current}
                  onClick={() => actions.onSelect(name)}
                >
                  <Icon name="table" />
                  <span class="clip">{name}</span>
                  <span class="count end">{grouped(rows)}</span>
                </button>
                {file && (
                  <IconButton
                    icon="close"
                    label={`Close ${file.name}`}
                    onClick={() => actions.onRemove(file.id)}
                  />
                )}
              </li>
            );
          })}
        </ul>
        {loading && (
          <p class="item quiet" role="status">
            <span class="spinner" />
            <span class="clip">Loading {loading}</span>
          </p>
        )}
        <button type="button" class="item quiet" onClick={actions.onChoose}>
          <Icon name="plus" />
          Add files
        </button>

        <button type="button" class="item quiet" onClick={() => actions.onOpen("load options")}>
          <Icon name="sliders" />
          Load options
        </button>

        <h2>Saved questions</h2>
        {library.saved.length === 0 && (
          <p class="quiet hint">Save an answer’s question to run it on next month’s file.</p>
        )}
        <ul>
          {library.saved.map((saved) => (
            <li key={saved.id}>
              <button type="button" class="item" onClick={() => actions.onOpen(saved)}>
                <Icon name="bookmark" />
                <span class="two-lines">{saved.question || saved.sql}</span>
              </button>
            </li>
          ))}
        </ul>
      </div>
      <button type="button" class="item" onClick={() => actions.onOpen("corrections")}>
        <Icon name="pencil" />
        Corrections
        <span class="count end">{grouped(library.corrections.length)}</span>
      </button>
      <PageSettings theme={theme} onShortcuts={() => actions.onOpen("shortcuts")} />
    </aside>
  );
}
