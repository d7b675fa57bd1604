import { useState } from "preact/hooks";
import { api } from "../api";
import type { Contents, LoadOptions } from "../api/types";
import { useFileDrop } from "../hooks/useFileDrop";

/** The open files, the table that is shown, and the ways to add and close files. */
export function useFiles(initial: Contents, onError: (error: unknown) => void) {
  const [contents, setContents] = useState(initial);
  const [selected, select] = useState<string>();
  const [loading, setLoading] = useState<string>();

  const upload = async (files: File[]) => {
    onError(undefined);
    for (const file of files) {
      setLoading(file.name);
      await api.upload(file).then((now) => {
        setContents(now);
        select(now.files.at(-1)?.tables[0]);
      }, onError);
    }
    setLoading(undefined);
  };
  const add = (files: File[]) => void upload(files);
  const choose = () => {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    input.onchange = () => add([...(input.files ?? [])]);
    input.click();
  };

  return {
    contents,
    table: contents.tables.find(({ name }) => name === selected) ?? contents.tables[0],
    loading,
    hovering: useFileDrop(add),
    select,
    add,
    choose,
    reload: (options: LoadOptions) => api.reload(options).then(setContents),
    remove: (id: string) => void api.removeFile(id).then(setContents, onError),
  };
}
