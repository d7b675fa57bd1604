import { readFileSync } from "node:fs";
import { expect, type Locator } from "@playwright/test";
import { ask, drop, ORDERS, test } from "./fixtures";

const headline = (card: Locator) => card.locator(".answer-text");

test("by keyboard: ask, follow up, and find both again after a reload", async ({ page, serve }) => {
  await serve();
  await expect(page.getByRole("gridcell", { name: "1001" })).toBeVisible();
  await page.getByRole("grid").focus();
  await page.keyboard.press("/");
  await expect(page.getByRole("textbox", { name: "Question" })).toBeFocused();
  await page.keyboard.insertText("How many orders are from Oslo?");
  await page.keyboard.press("Enter");
  const cards = page.getByRole("article");
  await expect(headline(cards)).toHaveText("4");
  await expect(cards).toContainText('city is "Oslo"');
  await page.keyboard.insertText("and from Lisbon?");
  await page.keyboard.press("Enter");
  await expect(headline(cards)).toHaveText(["4", "2"]);
  await page.reload();
  await expect(headline(cards)).toHaveText(["4", "2"]);
});

test("overruling a verdict changes the answer, until it is undone", async ({ page, serve }) => {
  await serve();
  const card = await ask(page, "SELECT count(*) FROM t WHERE ai_filter(comment, 'Damaged?')");
  await expect(headline(card)).toHaveText("3");
  await expect(card.locator("mark").first()).toContainText("The jug arrived cracked");
  await card.getByRole("button", { name: "No", exact: true }).first().click();
  await expect(headline(card)).toHaveText("2");
  await expect(card).toContainText("was 3");
  await card.getByRole("tab", { name: "Verdicts" }).click();
  await card.getByLabel("Find texts").fill("cracked");
  await card.getByRole("button", { name: "Undo" }).click();
  await expect(headline(card)).toHaveText("3");
  await card.getByLabel("Find texts").fill("loud");
  await card.getByRole("listitem").filter({ hasText: "loud" }).getByText("Yes").click();
  await expect(headline(card)).toHaveText("4");
  await page.getByRole("button", { name: "Corrections" }).click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/rather loud/]);
});

test("when it is unsure, the user picks a reading", async ({ page, serve }) => {
  await serve([]);
  await drop(page, "games.csv", "game,home score,away score\nA,1,10\nB,2,20\nC,6,60\n");
  const card = await ask(page, "What is the average score?");
  await expect(card).toContainText("Unsure");
  await card.getByRole("region", { name: "Readings" }).getByText("away score").first().click();
  await expect(card).toContainText("Your reading");
  await expect(headline(card)).toHaveText(/^30/);
});

test("edit the SQL, download the result, and run it on next month's file", async ({
  page,
  serve,
}) => {
  await serve();
  const card = await ask(page, "total by city");
  await expect(card.getByRole("img", { name: "Chart" })).toBeVisible();
  await card.getByRole("tab", { name: "SQL" }).click();
  const editor = card.getByRole("textbox", { name: "SQL" });
  await editor.fill("SELECT max(totl) FROM orders");
  await editor.press("Control+Enter");
  await expect(card.getByRole("alert")).toContainText("did you mean 'total'");
  await editor.fill("SELECT max(total) AS most FROM orders");
  await editor.press("Control+Enter");
  await expect(headline(card)).toHaveText(/^179/);

  await card.getByText("Download").click();
  const download = page.waitForEvent("download");
  await card.getByRole("button", { name: "CSV" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toMatch(/^most\n179/);

  await card.getByRole("button", { name: "Save" }).click();
  await drop(page, "april.csv", ORDERS.replace("179.00", "250.00"));
  await expect(page.getByRole("region", { name: "Table april" })).toBeVisible();
  await page.getByRole("complementary").getByText("total by city").click();
  await page.getByRole("dialog").getByRole("button", { name: "Run" }).click();
  await expect(headline(page.getByRole("article").nth(1))).toHaveText(/^250/);
});

test("rows are seen as they are read, and Escape stops the reading", async ({ page, serve }) => {
  await serve([]);
  const notes = Array.from({ length: 5000 }, (_, i) => `slow note ${i}\n`);
  await drop(page, "notes.csv", "note\n" + notes.join(""));
  const card = await ask(page, "SELECT count(*) FROM t WHERE ai_filter(note, 'Damaged?')");
  await expect(card.getByRole("list", { name: "Rows just read" })).toContainText("slow note");
  await expect(card).toContainText("of 5,000");
  await page.keyboard.press("Escape");
  await card.getByRole("button", { name: "Continue" }).click();
  await expect(card).toContainText(/of 4,\d{3}/);
});
