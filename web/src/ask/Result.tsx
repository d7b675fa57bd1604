import { useCallback } from "preact/hooks";
import { api } from "../api";
import type { Answer } from "../api/types";
import { Grid } from "../components/Grid";
import type { RowSource } from "../components/usePages";

export function ResultGrid({ answer }: { answer: Answer }) {
  const source = useCallback<RowSource>(
    (...window) => api.answerRows(answer.id, ...window),
    [answer.id],
  );
  const { columns, types, total } = answer;
  return <Grid key={answer.id} label="Result" {...{ columns, types, total, source }} />;
}

/** As an image, in which nothing that a cell holds can act. */
export function Chart({ svg, columns }: { svg: string; columns: string[] }) {
  const address = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return (
    <div class="chart">
      <img src={address} alt={`Chart of ${columns.join(" and ")}`} />
    </div>
  );
}
