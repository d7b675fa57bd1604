import { useEffect, useLayoutEffect, useState } from "preact/hooks";

const THEME = "rowsight.theme";
const system = matchMedia("(prefers-color-scheme: dark)");

/** Whether the page is dark, and a way to switch. It follows the system until the user differs. */
export function useTheme() {
  const prefersDark = () => {
    const chosen = localStorage.getItem(THEME);
    return chosen ? chosen === "dark" : system.matches;
  };
  const [dark, setDark] = useState(prefersDark);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  }, [dark]);
  useEffect(() => {
    const follow = () => setDark(prefersDark());
    system.addEventListener("change", follow);
    return () => system.removeEventListener("change", follow);
  }, []);
  const toggle = () => {
    if (dark === system.matches) localStorage.setItem(THEME, dark ? "light" : "dark");
    else localStorage.removeItem(THEME);
    setDark(!dark);
  };
  return { dark, toggle };
}

export type Theme = ReturnType<typeof useTheme>;
