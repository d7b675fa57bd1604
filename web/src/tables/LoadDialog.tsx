import { useState } from "preact/hooks";
import type { LoadOptions } from "../api/types";
import { Dialog } from "../components/Dialog";
import { Problem } from "../components/Notes";

interface Field {
  name: string;
  label: string;
  kind?: "number" | "list";
  choices?: string[];
}

const FIELDS: Field[] = [
  { name: "dates", label: "Order of 01/02/03", choices: ["dmy", "mdy", "ymd"] },
  { name: "decimal", label: "Decimal mark", choices: ["point", "comma"] },
  { name: "totals", label: "Rows called Total", choices: ["keep", "drop"] },
  { name: "header_row", label: "Header line; 0 for none", kind: "number" },
  { name: "header_depth", label: "Lines in the header", kind: "number" },
  { name: "last_row", label: "Last line", kind: "number" },
  { name: "sheet", label: "Only this sheet" },
  { name: "delimiter", label: "Separator, or “tab”" },
  { name: "encoding", label: "Encoding" },
  { name: "text", label: "Keep as text: a, b", kind: "list" },
];

function valueOf({ kind }: Field, text: string) {
  if (text === "") return null;
  if (kind === "list") return text.split(",").map((item) => item.trim());
  return kind === "number" ? Number(text) : text;
}

function Input(props: { field: Field; value: string; onChange: (text: string) => void }) {
  const { field, value, onChange } = props;
  const onInput = (event: Event) => onChange((event.target as HTMLInputElement).value);
  if (field.choices)
    return (
      <select value={value} onInput={onInput}>
        {["", ...field.choices].map((choice) => (
          <option key={choice} value={choice}>
            {choice || "Automatic"}
          </option>
        ))}
      </select>
    );
  const type = field.kind === "number" ? { type: "number" as const, min: 0 } : {};
  return <input placeholder="Automatic" value={value} onInput={onInput} {...type} />;
}

interface Props {
  options: LoadOptions;
  onApply: (options: LoadOptions) => Promise<void>;
  onClose: () => void;
}

/** Overrules the loader's guesses, with the options that its notes name. */
export function LoadDialog({ options, onApply, onClose }: Props) {
  const [state, setState] = useState<{ busy?: boolean; error?: unknown }>({});
  const [typed, setTyped] = useState<Record<string, string>>({});
  const textOf = ({ name }: Field) => typed[name] ?? String(options[name] ?? "");
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    setState({ busy: true });
    onApply(
      Object.fromEntries(FIELDS.map((field) => [field.name, valueOf(field, textOf(field))])),
    ).then(onClose, (error: unknown) => setState({ error }));
  };
  return (
    <Dialog title="Load options" onClose={onClose}>
      <p class="quiet">They hold for every open file, and for those that you add.</p>
      <form class="load-options" onSubmit={submit}>
        {FIELDS.map((field) => (
          <label key={field.name}>
            {field.label}
            <Input
              field={field}
              value={textOf(field)}
              onChange={(text) => setTyped({ ...typed, [field.name]: text })}
            />
            <code>--{field.name.replace("_", "-")}</code>
          </label>
        ))}
        {state.error !== undefined && <Problem error={state.error} />}
        <div class="row">
          <button class="button primary" disabled={state.busy}>
            Load again
          </button>
          {state.busy && <span class="spinner" />}
        </div>
      </form>
    </Dialog>
  );
}
