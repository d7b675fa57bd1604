import { api } from "../api";
import type { Answer } from "../api/types";
import { Icon, IconButton } from "../components/Icon";
import { Problem, Retry } from "../components/Notes";
import { counted, duration } from "../format";
import type { Spot } from "../tables/TablePane";
import { Activity } from "./Activity";
import { AnswerView } from "./AnswerView";
import { DownloadMenu } from "./DownloadMenu";
import { SqlEditor } from "./SqlEditor";
import type { Library } from "./useLibrary";
import type { Entry, Thread } from "./useThread";
import type { Correct } from "./VerdictControl";

interface Props {
  entry: Entry;
  thread: Thread;
  library: Library;
  onFollow: () => void;
  onShow: (spot: Spot) => void;
  onError: (error: unknown) => void;
}

function Footer(props: Props & { answer: Answer }) {
  const { answer, entry, thread, library, onFollow, onError } = props;
  const { model, rows_read: read, seconds } = answer.usage;
  const isSaved = library.saved.some((saved) => saved.sql === answer.sql);
  return (
    <footer>
      <button type="button" class="button plain" onClick={onFollow}>
        <Icon name="follow" />
        Follow up
      </button>
      <button
        type="button"
        class="button plain"
        aria-disabled={isSaved}
        onClick={() => isSaved || library.save(answer)}
      >
        <Icon name={isSaved ? "check" : "bookmark"} />
        {isSaved ? "Saved" : "Save"}
      </button>
      {answer.columns.length > 0 && <DownloadMenu answer={answer} onError={onError} />}
      <span class="quiet end" title={model}>
        {read > 0 && `${counted(read, "row")} read · `}
        {duration(seconds)}
      </span>
      <IconButton
        icon="repeat"
        label="Run again"
        onClick={() => thread.run(entry.key, api.repeat(answer.id))}
      />
    </footer>
  );
}

/** One question, with whatever has come of it. */
export function Card(props: Props) {
  const { entry, thread, library, onShow } = props;
  const { key, answer, running, work } = entry;
  const retry = () => work && thread.run(key, work);
  const onCorrect: Correct = (verdict, value) => {
    if (answer) library.correct(verdict, value, () => thread.run(key, api.repeat(answer.id)));
  };
  return (
    <article class="card" aria-busy={running !== undefined}>
      <header>
        <h3 class={entry.isSql ? "code" : undefined}>
          {entry.isSql ? (answer?.sql ?? entry.title) : entry.title}
        </h3>
        <IconButton icon="close" label="Remove this answer" onClick={() => thread.remove(key)} />
      </header>
      {answer && (
        <AnswerView
          answer={answer}
          previous={entry.previous}
          onRevise={(revision) => thread.run(key, revision)}
          {...{ onShow, onCorrect }}
        />
      )}
      {running && <Activity running={running} onStop={() => thread.stop(key)} />}
      {entry.error !== undefined && (
        <Problem error={entry.error}>
          <Retry onClick={retry} />
        </Problem>
      )}
      {entry.error !== undefined && entry.isSql && !answer && (
        <SqlEditor sql={entry.title} onRun={(sql) => thread.restart(key, sql, api.sql(sql))} />
      )}
      {entry.stopped && (
        <div class="row stopped">
          <span>Stopped. The rows already read are kept.</span>
          <button type="button" class="button end" onClick={retry}>
            Continue
          </button>
        </div>
      )}
      {answer?.sql && <Footer {...props} answer={answer} />}
    </article>
  );
}
