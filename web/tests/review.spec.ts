import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test, type Page } from "@playwright/test";
import { ORDERS } from "./fixtures";

const QUESTIONS = ["Which order has a <b>dent</b>?", "How many?", "Who paid?", "Where to?"].map(
  (question, index) => ({
    id: `q${index}`,
    table: "orders.csv",
    question,
    kind: "single-row",
    expect: [[7]],
    evidence: [{ row: 6, column: "comment", quote: "big dent" }],
  }),
);

let folder = "";
let kill: () => Promise<unknown>;

async function start(port = "0") {
  const args = ["review", folder, "--port", port, "--cache-dir", `${folder}/cache`];
  const server = spawn("../build/bin/rowsight", args);
  const ended = once(server, "exit");
  kill = () => (server.kill("SIGKILL"), ended);
  return new URL(String(await once(server.stdout, "data")));
}

async function signIn(page: Page, address: URL, name: string) {
  await page.goto(address.href);
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("grid")).toBeVisible();
}

async function press(page: Page, keys: string, next: string) {
  for (const key of keys) await page.keyboard.press(key);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(next);
}

function lines(name: string) {
  const text = readFileSync(`${folder}/${name}`, "utf8").trim();
  return text.split("\n").map((line) => JSON.parse(line) as object);
}

test.beforeEach(() => {
  folder = test.info().outputPath("bench");
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/orders.csv`, ORDERS);
  writeFileSync(
    `${folder}/questions.jsonl`,
    QUESTIONS.map((one) => JSON.stringify(one)).join("\n"),
  );
});
test.afterEach(() => kill());

test("a review by keyboard outlives a killed server, and a second one is compared", async ({
  page,
  browser,
}) => {
  const address = await start();
  await signIn(page, address, "first");
  await press(page, "", "Which order has a <b>dent</b>?");
  await press(page, "543a", "How many?");
  await page.keyboard.press("c");
  await page.getByLabel("Corrected answer").fill("12");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("status")).toContainText("Saved: corrected");
  await press(page, "", "Who paid?");

  await kill();
  await page.keyboard.press("d");
  await expect(page.getByRole("article")).toContainText("Not saved.");
  expect(lines("reviews.jsonl")).toMatchObject([
    { id: "q0", verdict: "accept", ratings: { clarity: 5, correctness: 4, complexity: 3 } },
    { id: "q1", changes: { expect: [[12]] } },
  ]);
  await start(address.port);
  await press(page, "d", "Where to?");

  const other = await browser.newPage();
  await signIn(other, address, "second");
  await press(other, "a", "How many?");
  await press(other, "j", "Who paid?");
  await press(other, "a", "Where to?");
  await other.keyboard.press("e");
  await expect(other.getByRole("row", { name: /^verdict/ })).toHaveText("verdict2500");
  await other.getByText("Export the accepted questions").click();
  await expect(other.getByText("Wrote accepted.jsonl")).toBeVisible();
  expect(lines("accepted.jsonl")).toMatchObject([
    { id: "q0", reviewed_by: ["first", "second"] },
    { id: "q1", expect: [[12]] },
  ]);
});

test("the table is searched, filtered and sorted, and shows the evidence", async ({ page }) => {
  await signIn(page, await start(), "first");
  const numbers = page.getByRole("rowheader");
  await page.getByLabel("Find rows").fill("SMASHED");
  await expect(numbers).toHaveText(["11"]);
  await page.getByLabel("Find rows").fill("");
  await page.getByLabel("Column to filter").selectOption("date");
  await page.getByLabel("Filter", { exact: true }).fill(">=2026-03-03");
  await page.keyboard.press("Enter");
  await expect(numbers).toHaveText(["10", "11", "12"]);
  for (let clicks = 0; clicks < 2; clicks++)
    await page.getByRole("columnheader", { name: "date" }).click();
  await expect(numbers).toHaveText(["12", "11", "10"]);
  await page.getByText("Row 6 comment").click();
  await expect(page.locator(".whole-cell")).toContainText("big dent");
});
