import { useLayoutEffect, useState } from "preact/hooks";

/** Takes files dropped anywhere on the page, and tells whether some are being held over it. */
export function useFileDrop(onFiles: (files: File[]) => void) {
  const [hovering, setHovering] = useState(false);
  useLayoutEffect(() => {
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      const hasLeft = event.type === "dragleave" && event.relatedTarget === null;
      setHovering(event.type !== "drop" && !hasLeft);
      if (event.type === "drop") onFiles([...event.dataTransfer.files]);
    };
    const names = ["dragover", "dragleave", "drop"] as const;
    for (const name of names) addEventListener(name, onDrag);
    return () => {
      for (const name of names) removeEventListener(name, onDrag);
    };
  });
  return hovering;
}
