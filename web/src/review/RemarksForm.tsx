import { useRef, type Dispatch, type StateUpdater } from "preact/hooks";
import { useShortcuts } from "../hooks/useShortcuts";
import { RATINGS, type Remarks } from "./api";

const SCALE = [1, 2, 3, 4, 5];

/** The ratings, the flag and the note, which go with whatever is decided next. */
export function RemarksForm({
  remarks,
  onChange,
}: {
  remarks: Remarks;
  onChange: Dispatch<StateUpdater<Remarks>>;
}) {
  const typed = useRef(0);
  const rate = (name: string, value: number) =>
    onChange((old) => ({ ...old, ratings: { ...old.ratings, [name]: value } }));
  const toggleFlag = () => onChange((old) => ({ ...old, flagged: !old.flagged }));
  const rateNext = (value: number) => () =>
    rate(RATINGS[typed.current++ % RATINGS.length] ?? "", value);
  useShortcuts({
    f: toggleFlag,
    ...Object.fromEntries(SCALE.map((value) => [value, rateNext(value)])),
  });
  return (
    <>
      <div class="row wrap">
        {RATINGS.map((name) => (
          <div key={name} class="rating">
            <span class="quiet">{name}</span>
            <div class="segments" role="group" aria-label={name}>
              {SCALE.map((value) => (
                <button
                  key={value}
                  type="button"
                  aria-pressed={remarks.ratings[name] === value}
                  onClick={() => rate(name, value)}
                >
                  {value}
                </button>
              ))}
            </div>
          </div>
        ))}
      </div>
      <div class="row">
        <input
          class="note"
          aria-label="Note"
          placeholder="Note"
          value={remarks.note}
          onInput={({ currentTarget: { value } }) => onChange((old) => ({ ...old, note: value }))}
        />
        <button type="button" class="button" aria-pressed={remarks.flagged} onClick={toggleFlag}>
          {remarks.flagged ? "Flagged" : "Flag"} for a second review
        </button>
      </div>
    </>
  );
}
