/** The text, with the first occurrence of `part` marked. */
export function Highlight({ text, part }: { text: string; part: string }) {
  const start = part ? text.indexOf(part) : -1;
  if (start < 0) return <>{text}</>;
  return (
    <>
      {text.slice(0, start)}
      <mark>{part}</mark>
      {text.slice(start + part.length)}
    </>
  );
}
