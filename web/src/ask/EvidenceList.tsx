import { useState } from "preact/hooks";
import { api } from "../api";
import type { Answer, Evidence, EvidenceRow } from "../api/types";
import { Problem, Retry } from "../components/Notes";
import { cellText, grouped, questionText } from "../format";
import { useLoad } from "../hooks/useLoad";
import type { Spot } from "../tables/TablePane";
import { Passage } from "./Passage";
import { RowLink } from "./RowLink";
import { VerdictControl, type Correct } from "./VerdictControl";

const FIRST_ROWS = 3;

interface Props {
  answer: Answer;
  onShow: (spot: Spot) => void;
  onCorrect: Correct;
}

function Row(props: Omit<Props, "answer"> & { evidence: Evidence; row?: EvidenceRow }) {
  const { evidence, row, onShow, onCorrect } = props;
  const cells = row?.rows[0] ?? [];
  const quoted = row?.columns.indexOf(evidence.column) ?? -1;
  const cell = cells[quoted];
  const others = cells.flatMap((other, index) =>
    index === quoted || other === null ? [] : cellText(other, row?.types[index]).slice(0, 60),
  );
  return (
    <li>
      <div class="row">
        <RowLink place={evidence} onShow={onShow} />
        <span class="quiet clip">{others.slice(0, 12).join(" · ")}</span>
      </div>
      <div class="quoted">
        <span class="quiet clip">{evidence.column}</span>
        <Passage text={typeof cell === "string" ? cell : evidence.quote} quote={evidence.quote} />
      </div>
      {row?.verdicts.map((verdict) => (
        <VerdictControl
          key={verdict.function + questionText(verdict)}
          verdict={verdict}
          onCorrect={onCorrect}
        />
      ))}
    </li>
  );
}

/** The rows behind an answer, each with its quote marked in its cell. */
export function EvidenceList({ answer, ...actions }: Props) {
  const [all, setAll] = useState(false);
  const loaded = useLoad(
    async (signal) => ({ of: answer, rows: (await api.evidence(answer.id, signal)).evidence }),
    [answer.id],
  );
  const { evidence } = loaded.value?.of ?? answer;
  const shown = all || evidence.length <= FIRST_ROWS + 1 ? evidence : evidence.slice(0, FIRST_ROWS);
  return (
    <>
      {loaded.error !== undefined && (
        <Problem error={loaded.error}>
          <Retry onClick={loaded.reload} />
        </Problem>
      )}
      <ul class="records">
        {shown.map((one, index) => (
          <Row
            key={`${one.table} ${one.row} ${one.column}`}
            evidence={one}
            row={loaded.value?.rows[index]}
            {...actions}
          />
        ))}
      </ul>
      {shown !== evidence && (
        <button type="button" class="link more" onClick={() => setAll(true)}>
          Show all {grouped(evidence.length)}
        </button>
      )}
    </>
  );
}
