import type { Cell } from "../api/types";
import { cellText } from "../format";

export const ROW_HEIGHT = 30;
export const HEAD_HEIGHT = 34;
/** Browsers cut taller elements off, so beyond this a pixel of scrolling covers several. */
const MOST_HEIGHT = 8_000_000;
const LETTER_WIDTH = 7.6;
const PADDING = 26;

export interface Viewport {
  top: number;
  left: number;
  width: number;
  height: number;
}

/** Where `total` rows lie in a scrolled viewport. */
export function rowLayout(total: number, viewport: Viewport) {
  const visible = Math.max(viewport.height - HEAD_HEIGHT, ROW_HEIGHT);
  const full = total * ROW_HEIGHT;
  const height = Math.min(full, MOST_HEIGHT);
  const scale = full > height ? (full - visible) / (height - visible) : 1;
  const passed = viewport.top * scale;
  return {
    height: height + HEAD_HEIGHT,
    first: Math.max(0, Math.floor(passed / ROW_HEIGHT) - 4),
    last: Math.max(0, Math.min(total - 1, Math.ceil((passed + visible) / ROW_HEIGHT) + 4)),
    perScreen: Math.floor(visible / ROW_HEIGHT),
    topOf: (row: number) => HEAD_HEIGHT + viewport.top + row * ROW_HEIGHT - passed,
    /** The nearest scroll position at which the whole row is seen. */
    scrollFor: (row: number) => {
      const least = Math.ceil(((row + 1) * ROW_HEIGHT - visible) / scale);
      return Math.min(Math.max(viewport.top, least), Math.floor((row * ROW_HEIGHT) / scale));
    },
  };
}

export function gutterWidth(total: number) {
  return Math.max(String(total).length, 2) * LETTER_WIDTH + PADDING;
}

/** Each column's place, with a width that suits its name and a sample of its cells. */
export function columnLayout(names: string[], types: string[], sample: Cell[][]) {
  let left = 0;
  return names.map((name, index) => {
    const type = types[index] ?? "";
    const lengths = sample.map((row) => cellText(row[index] ?? null, type).length);
    const letters = Math.min(Math.max(name.length + 1, 5, ...lengths), 60);
    const width = Math.ceil(letters * LETTER_WIDTH + PADDING);
    left += width;
    return { name, type, index, width, left: left - width };
  });
}
