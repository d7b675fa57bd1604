import type { Theme } from "../hooks/useTheme";
import { Icon } from "./Icon";

/** The two buttons that end a sidebar. */
export function PageSettings({ theme, onShortcuts }: { theme: Theme; onShortcuts: () => void }) {
  return (
    <>
      <button type="button" class="item key-hint" onClick={onShortcuts}>
        <Icon name="keyboard" />
        Shortcuts
        <kbd class="end">?</kbd>
      </button>
      <button type="button" class="item" onClick={theme.toggle}>
        <Icon name={theme.dark ? "sun" : "moon"} />
        {theme.dark ? "Light mode" : "Dark mode"}
      </button>
    </>
  );
}
