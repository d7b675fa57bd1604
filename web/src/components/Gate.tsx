import { useState } from "preact/hooks";
import { ApiError, setToken } from "../api/client";
import { Problem, Retry } from "./Notes";

/** Stands in for a page whose server cannot be reached, or wants a token. */
export function Gate({ error, onRetry }: { error: unknown; onRetry: () => void }) {
  const [tried, setTried] = useState(false);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    setToken((new FormData(event.target as HTMLFormElement).get("token") as string).trim());
    setTried(true);
    onRetry();
  };
  return (
    <main class="centred">
      <img src="icon.svg" alt="" width={44} height={44} />
      {error instanceof ApiError && error.status === 401 ? (
        <>
          <h1>This server needs its token</h1>
          <p>It is the end of the address that rowsight printed, after “#token=”.</p>
          <form class="row" onSubmit={submit}>
            <input
              name="token"
              type="password"
              aria-label="Token"
              pattern="\s*[\w\-]+\s*"
              required
            />
            <button class="button primary">Continue</button>
          </form>
          {tried && <Problem error="That token was not accepted." />}
        </>
      ) : (
        <Problem error={error}>
          <Retry onClick={onRetry} />
        </Problem>
      )}
    </main>
  );
}
