import { useRef } from "preact/hooks";
import { api } from "../api";
import type { Answer } from "../api/types";
import { Icon } from "../components/Icon";

const FORMATS = { csv: "CSV", xlsx: "Excel", parquet: "Parquet", json: "JSON", svg: "Chart (SVG)" };

async function download(answer: Answer, format: string) {
  const isChart = format === "svg";
  const blob = isChart ? new Blob([answer.chart ?? ""]) : await api.download(answer.id, format);
  const words = answer.question.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["result"];
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = `${words.slice(0, 8).join("-")}.${format}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

interface Props {
  answer: Answer;
  onError: (error: unknown) => void;
}

export function DownloadMenu({ answer, onError }: Props) {
  const menu = useRef<HTMLDetailsElement>(null);
  const close = () => menu.current?.removeAttribute("open");
  const leave = () => {
    close();
    menu.current?.querySelector("summary")?.focus();
  };
  return (
    <details
      ref={menu}
      class="menu"
      onFocusOut={(event) => menu.current?.contains(event.relatedTarget as Node) || close()}
      onKeyDown={(event) => {
        if (event.key !== "Escape") return;
        event.preventDefault();
        leave();
      }}
    >
      <summary class="button plain">
        <Icon name="download" />
        Download
      </summary>
      {/* Safari gives a clicked button no focus, so the menu would close before the click. */}
      <div onMouseDown={(event) => event.preventDefault()}>
        {Object.entries(FORMATS)
          .filter(([format]) => format !== "svg" || answer.chart)
          .map(([format, name]) => (
            <button
              key={format}
              type="button"
              onClick={() => {
                leave();
                download(answer, format).catch(onError);
              }}
            >
              {name}
            </button>
          ))}
      </div>
    </details>
  );
}
