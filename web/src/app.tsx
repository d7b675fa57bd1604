import { render } from "preact";
import { api } from "./api";
import { ApiError, takeTokenFromAddress } from "./api/client";
import { Gate } from "./components/Gate";
import { useLoad } from "./hooks/useLoad";
import { useTheme } from "./hooks/useTheme";
import { ReviewPage } from "./review/ReviewPage";
import { Workbench } from "./Workbench";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/ask.css";
import "./styles/tables.css";
import "./styles/review.css";

function App() {
  const theme = useTheme();
  const { value, error, reload } = useLoad(api.contents, []);
  // The server of `rowsight review` has no workspace.
  if (error instanceof ApiError && error.status === 404) return <ReviewPage theme={theme} />;
  if (error !== undefined) return <Gate error={error} onRetry={reload} />;
  return value ? <Workbench contents={value} theme={theme} /> : null;
}

takeTokenFromAddress();
const root = document.getElementById("root");
if (root) render(<App />, root);
