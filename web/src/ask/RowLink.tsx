import type { RowOfTable } from "../api/types";
import type { Spot } from "../tables/TablePane";

interface Props {
  place: RowOfTable & { column?: string; source_file?: string };
  onShow: (spot: Spot) => void;
}

export function RowLink({ place, onShow }: Props) {
  return (
    <button
      type="button"
      class="link"
      title="Show in the table"
      onClick={() => onShow({ ...place })}
    >
      {place.source_file ?? place.table} row {place.source_row}
    </button>
  );
}
