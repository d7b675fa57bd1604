import { Dialog } from "./Dialog";

interface Props {
  /** Each is the keys, and what they do. */
  shortcuts: string[][];
  onClose: () => void;
}

export function ShortcutList({ shortcuts, onClose }: Props) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl class="shortcuts">
        {shortcuts.map(([keys, action]) => (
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
