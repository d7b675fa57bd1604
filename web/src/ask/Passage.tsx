import { useState } from "preact/hooks";
import { Highlight } from "../components/Highlight";

const CONTEXT = 140;

/** A cell's text. Of a long one, the part around the quote is shown until more is asked for. */
export function Passage({ text, quote = "" }: { text: string; quote?: string }) {
  const [whole, setWhole] = useState(false);
  const at = Math.max(0, text.indexOf(quote));
  const start = at > CONTEXT ? Math.min(at, text.indexOf(" ", at - CONTEXT) + 1 || at) : 0;
  const end = Math.max(at + quote.length + CONTEXT, start + 2 * CONTEXT);
  const isLong = start > 0 || end < text.length;
  const part = `${start > 0 ? "… " : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
  return (
    <p class="passage">
      <Highlight text={whole ? text : part} part={quote} />{" "}
      {isLong && (
        <button type="button" class="link" onClick={() => setWhole(!whole)}>
          {whole ? "Less" : "More"}
        </button>
      )}
    </p>
  );
}
