import { useState } from "preact/hooks";
import { api } from "../api";
import type { Answer } from "../api/types";
import { Problem, Retry } from "../components/Notes";
import { SearchBox } from "../components/SearchBox";
import { grouped, questionText } from "../format";
import { useLoad } from "../hooks/useLoad";
import type { Spot } from "../tables/TablePane";
import { Passage } from "./Passage";
import { RowLink } from "./RowLink";
import { VerdictControl, type Correct } from "./VerdictControl";

const PAGE = 8;

interface Props {
  answer: Answer;
  onShow: (spot: Spot) => void;
  onCorrect: Correct;
}

/** Every text that was read for an answer, those that did not pass included. */
export function VerdictList({ answer, onShow, onCorrect }: Props) {
  const [{ search, offset }, setView] = useState({ search: "", offset: 0 });
  const { value, error, reload } = useLoad(
    (signal) => api.verdicts(answer.id, search, offset, PAGE, signal),
    [answer.id, search, offset],
  );
  const total = value?.total ?? 0;
  const pager = (label: string, to: number) => (
    <button
      type="button"
      class="button"
      disabled={to < 0 || to >= total}
      onClick={() => setView({ search, offset: to })}
    >
      {label}
    </button>
  );
  return (
    <>
      <div class="row wrap">
        <span class="quiet">Closest calls first. Overrule any that is wrong.</span>
        <SearchBox
          label="Find texts"
          value={search}
          onSearch={(text) => setView({ search: text, offset: 0 })}
        />
      </div>
      {error !== undefined && (
        <Problem error={error}>
          <Retry onClick={reload} />
        </Problem>
      )}
      {value?.total === 0 && (
        <p class="quiet more">{search ? "No text holds that." : "No row was judged on its own."}</p>
      )}
      <ul class="records">
        {value?.verdicts.map((verdict) => (
          <li key={verdict.function + questionText(verdict) + verdict.text}>
            {verdict.place && <RowLink place={verdict.place} onShow={onShow} />}
            <Passage text={verdict.text} />
            <VerdictControl verdict={verdict} onCorrect={onCorrect} />
          </li>
        ))}
      </ul>
      {(total > PAGE || offset > 0) && (
        <div class="row more">
          {pager("Previous", offset - PAGE)}
          {pager("Next", offset + PAGE)}
          <span class="quiet figures">
            {grouped(offset + 1)}–{grouped(Math.min(offset + PAGE, total))} of {grouped(total)}
          </span>
        </div>
      )}
    </>
  );
}
