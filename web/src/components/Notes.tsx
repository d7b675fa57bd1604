import type { ComponentChildren } from "preact";
import { messageOf } from "../api/client";
import { Icon } from "./Icon";

/** Sets the options and `names` in a message of the engine's as code. */
function WithCode({ text }: { text: string }) {
  const parts = text.split(/(`[^`]+`|(?<!\S)--[a-z][a-z-]+)/);
  return (
    <>
      {parts.map((part, index) =>
        index % 2 ? <code key={index}>{part.replaceAll("`", "")}</code> : part,
      )}
    </>
  );
}

export function Notes({ notes }: { notes: string[] }) {
  if (notes.length === 0) return null;
  return (
    <ul class="notes">
      {notes.map((note, index) => (
        <li key={index}>
          <Icon name="info" />
          <span>
            <WithCode text={note} />
          </span>
        </li>
      ))}
    </ul>
  );
}

/** A failure, with `children` as the ways out. */
export function Problem({ error, children }: { error: unknown; children?: ComponentChildren }) {
  return (
    <div class="problem" role="alert">
      <Icon name="alert" />
      <p>{messageOf(error)}</p>
      {children}
    </div>
  );
}

export function Retry({ onClick }: { onClick: () => void }) {
  return (
    <button type="button" class="button" onClick={onClick}>
      Try again
    </button>
  );
}
