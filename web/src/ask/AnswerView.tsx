import { useState } from "preact/hooks";
import { api } from "../api";
import type { Work } from "../api/client";
import type { Answer } from "../api/types";
import { Notes } from "../components/Notes";
import { Tabs } from "../components/Tabs";
import { percent } from "../format";
import type { Spot } from "../tables/TablePane";
import { EvidenceList } from "./EvidenceList";
import { Readings } from "./Readings";
import { Chart, ResultGrid } from "./Result";
import { SqlEditor } from "./SqlEditor";
import type { Correct } from "./VerdictControl";
import { VerdictList } from "./VerdictList";

type Tab = "Result" | "Evidence" | "Verdicts" | "SQL";

const ORIGINS = {
  asked: "Answered",
  written: "Your query",
  picked: "Your reading",
  edited: "Your query",
  saved: "Saved query",
};
const SHORT_TEXT = 32;

function Status({ answer }: { answer: Answer }) {
  const { status, origin, confidence } = answer;
  const tone = { answered: "good", unsure: "doubt", unanswerable: "none" }[status];
  const name = { answered: ORIGINS[origin], unsure: "Unsure", unanswerable: "Cannot tell" }[status];
  return (
    <span class="pill" data-tone={tone}>
      {name}
      {origin === "asked" && status !== "unanswerable" && ` · ${percent(confidence)}`}
    </span>
  );
}

function tabsOf(answer: Answer) {
  const tabs: { name: Tab; count?: number }[] = [];
  if (answer.total > 1 || (answer.total === 1 && answer.columns.length > 1))
    tabs.push({ name: "Result", count: answer.total });
  if (answer.evidence.length > 0) tabs.push({ name: "Evidence", count: answer.evidence.length });
  if (/\bai_(?!summarize)\w+\s*\(/i.test(answer.sql)) tabs.push({ name: "Verdicts" });
  if (answer.sql) tabs.push({ name: "SQL" });
  return tabs;
}

interface Props {
  answer: Answer;
  previous?: string;
  onRevise: (work: Work) => void;
  onShow: (spot: Spot) => void;
  onCorrect: Correct;
}

export function AnswerView({ answer, previous, onRevise, onShow, onCorrect }: Props) {
  const [chosen, setChosen] = useState<Tab>();
  const tabs = tabsOf(answer);
  const mustPick =
    answer.origin === "asked" && answer.status === "unsure" && answer.alternatives.length > 0;
  const tab = (tabs.find(({ name }) => name === chosen) ?? tabs[0])?.name;
  const isShort = answer.text.length <= SHORT_TEXT && answer.status !== "unanswerable";
  return (
    <>
      <div class="headline" aria-live="polite">
        <p class={isShort ? "answer-text short" : "answer-text"}>{answer.text}</p>
        {isShort && previous && previous !== answer.text && previous.length <= SHORT_TEXT && (
          <span class="quiet">was {previous}</span>
        )}
        <Status answer={answer} />
      </div>
      {answer.reading && !mustPick && <p class="reading">{answer.reading}</p>}
      {answer.alternatives.length > 0 && (
        <Readings
          answer={answer}
          isOpen={mustPick}
          onPick={(index) => onRevise(api.pick(answer.id, index))}
        />
      )}
      <Notes notes={answer.notices} />
      {answer.chart && <Chart svg={answer.chart} columns={answer.columns} />}
      {tab && (
        <>
          <Tabs label="Details" tabs={tabs} current={tab} onChange={setChosen} />
          <div role="tabpanel" aria-label={tab}>
            {tab === "Result" && <ResultGrid answer={answer} />}
            {tab === "Evidence" && <EvidenceList {...{ answer, onShow, onCorrect }} />}
            {tab === "Verdicts" && <VerdictList {...{ answer, onShow, onCorrect }} />}
            {tab === "SQL" && (
              <SqlEditor
                key={answer.sql}
                sql={answer.sql}
                onRun={(sql) => onRevise(api.edit(answer.id, sql))}
              />
            )}
          </div>
        </>
      )}
    </>
  );
}
