import { Notes } from "../components/Notes";
import { duration, grouped, verdictText } from "../format";
import type { Running } from "./useThread";

/** A question under way: how far it is, and the rows that were read last. */
export function Activity({ running, onStop }: { running: Running; onStop: () => void }) {
  const { task = "Starting", done = 0, total = 0, seconds_left: left } = running.progress ?? {};
  return (
    <div class="activity">
      <div class="row">
        <span class="spinner" />
        <b role="status">{task}</b>
        <span class="quiet figures">
          {total > 0 && `${grouped(done)} of ${grouped(total)}`}
          {left && left >= 1 ? ` · about ${duration(Math.ceil(left)).replace(".0", "")} left` : ""}
        </span>
        <button type="button" class="button end" onClick={onStop}>
          Stop
        </button>
      </div>
      {total > 0 && <progress aria-label={task} value={done} max={total} />}
      {running.glimpses.length > 0 && (
        <ul class="glimpses" aria-label="Rows just read">
          {running.glimpses.map(({ text, value }, index) => (
            <li key={index} class="row">
              <span class="pill" data-tone={value === true ? "good" : undefined}>
                {verdictText(value)}
              </span>
              <span class="clip">{text}</span>
            </li>
          ))}
        </ul>
      )}
      <Notes notes={running.messages} />
    </div>
  );
}
