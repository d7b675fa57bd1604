import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "./Icon";

interface Props {
  label: string;
  value: string;
  /** Called once the user pauses. */
  onSearch: (text: string) => void;
}

export function SearchBox({ label, value, onSearch }: Props) {
  const [text, setText] = useState(value);
  // An older callback would undo whatever else the user changed during the pause.
  const latest = useRef(onSearch);
  latest.current = onSearch;
  useLayoutEffect(() => setText(value), [value]);
  useLayoutEffect(() => {
    const timer = setTimeout(() => text === value || latest.current(text), 200);
    return () => clearTimeout(timer);
  }, [text]);
  return (
    <label class="search">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
    </label>
  );
}
