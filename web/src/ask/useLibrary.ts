import { useEffect } from "preact/hooks";
import { api } from "../api";
import type { Answer, Cell, Verdict } from "../api/types";
import { useLoad } from "../hooks/useLoad";

/** What the user has made to last: saved questions and corrections. */
export function useLibrary(onError: (error: unknown) => void) {
  const saved = useLoad(api.saved, []);
  const corrections = useLoad(api.corrections, []);
  const error = saved.error ?? corrections.error;
  useEffect(() => {
    if (error !== undefined) onError(error);
  }, [error]);
  const change = (call: Promise<unknown>, then: () => void) => void call.then(then, onError);
  return {
    saved: saved.value?.saved ?? [],
    corrections: corrections.value?.corrections ?? [],
    save: (answer: Answer) => change(api.save(answer.id), saved.reload),
    removeSaved: (id: string) => change(api.removeSaved(id), saved.reload),
    removeCorrection: (id: string) => change(api.removeCorrection(id), corrections.reload),
    /** Without a value, withdraws the verdict's correction. */
    correct(verdict: Verdict, value: Cell | undefined, then: () => void) {
      const withdraw = () => api.removeCorrection(verdict.correction ?? "");
      change(value === undefined ? withdraw() : api.correct(verdict, value), () => {
        corrections.reload();
        then();
      });
    },
  };
}

export type Library = ReturnType<typeof useLibrary>;
