import { Dialog } from "./Dialog";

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

export function ShortcutList({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl class="shortcuts">
        {SHORTCUTS.map(([keys, action]) => (
          <div key={keys}>
            <dt>
              <kbd>{keys}</kbd>
            </dt>
            <dd>{action}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
