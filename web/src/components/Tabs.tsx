import type { ComponentChildren } from "preact";
import { grouped } from "../format";

interface Props<Name> {
  label: string;
  tabs: { name: Name; count?: number }[];
  current: Name | undefined;
  onChange: (name: Name) => void;
  children?: ComponentChildren;
}

/** A row of tabs that the arrow keys move through. `children` stand at its end. */
export function Tabs<Name extends string>(props: Props<Name>) {
  const { label, tabs, current, onChange, children } = props;
  const onKeyDown = (event: KeyboardEvent, index: number) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const siblings = (event.currentTarget as HTMLElement).parentElement?.children;
    const next = siblings?.[(index + step + tabs.length) % tabs.length] as HTMLElement;
    next.focus();
    next.click();
  };
  return (
    <div class="tabs">
      <div role="tablist" aria-label={label}>
        {tabs.map(({ name, count }, index) => (
          <button
            key={name}
            type="button"
            role="tab"
            aria-selected={name === current}
            tabIndex={name === (current ?? tabs[0]?.name) ? 0 : -1}
            onClick={() => onChange(name)}
            onKeyDown={(event) => onKeyDown(event, index)}
          >
            {name}
            {count !== undefined && <span class="count">{grouped(count)}</span>}
          </button>
        ))}
      </div>
      {children}
    </div>
  );
}
