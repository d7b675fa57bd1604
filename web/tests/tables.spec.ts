import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { ask, drop, ORDERS, test } from "./fixtures";

test("a dropped file is shown as it was understood, and a bad one is explained", async ({
  page,
  serve,
}) => {
  await serve([]);
  await drop(page, "blank.csv", "");
  await expect(page.getByRole("alert")).toContainText("Cannot read 'blank.csv'");
  await drop(page, "orders.csv", ORDERS);
  const table = page.getByRole("region", { name: "Table orders" });
  await table.getByRole("columnheader", { name: "city" }).click();
  await expect(table.getByRole("row").last()).toContainText("Utrecht");
  await expect(table.getByRole("row").nth(1)).toContainText("Dublin");
  await table.getByLabel("Find rows").fill("SMASHED");
  await expect(table).toContainText("1 of 12 rows");
  await table.getByRole("tab", { name: "Columns" }).click();
  await expect(table.getByRole("listitem").last()).toContainText("free text");
  await page.getByText("Load options").click();
  await page.getByLabel("Keep as text").fill("totl");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("'total'");
  await page.getByLabel("Keep as text").fill("total");
  await page.keyboard.press("Enter");
  await table.getByRole("tab", { name: "Columns" }).click();
  await expect(table.getByRole("listitem").nth(6)).toContainText("VARCHAR");
  await page.getByLabel("Close orders.csv").click();
  await expect(page.getByText("Drop files here")).toBeVisible();
});

test("the grid reaches every part of a million rows", async ({ page, serve }, info) => {
  const file = info.outputPath("million.csv");
  writeFileSync(file, "n\n" + Array.from({ length: 1e6 }, (_, i) => `${3 * (i + 1)}\n`).join(""));
  await serve([file]);
  const grid = page.getByRole("grid");
  await grid.press("End");
  await expect(grid.getByRole("gridcell", { selected: true })).toHaveText("3000000");
  await expect(grid.getByRole("gridcell", { selected: true })).toBeInViewport({ ratio: 0.9 });
  await grid.evaluate((box) => box.scrollTo(0, (box.scrollHeight - box.clientHeight) / 2));
  await expect(grid.getByRole("gridcell", { name: "1500000" })).toBeInViewport();
  expect(await grid.getByRole("row").count()).toBeLessThan(50);
});

test("cell text is never markup, and long numbers keep their digits", async ({ page, serve }) => {
  await serve([]);
  const markup = "<img src=x class=planted><b>cracked</b>";
  await drop(page, "odd.csv", `<i>label</i>,amount\n${markup},9007199254740993\nplain,2\n`);
  await expect(page.getByRole("gridcell", { name: "9007199254740993" })).toBeVisible();
  const card = await ask(page, `SELECT #1, amount % 7 AS rest FROM t`);
  await expect(card.getByRole("gridcell", { name: markup })).toBeVisible();
  await expect(card.getByRole("img", { name: "Chart" })).toHaveJSProperty("naturalWidth", 680);
  await card.getByRole("tab", { name: "Evidence" }).click();
  await expect(card.locator("mark").first()).toHaveText(markup);
  await expect(page.locator(".planted")).toHaveCount(0);
});

test("a narrow screen shows a pane at a time, and the dark follows the system", async ({
  page,
  serve,
}) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await page.emulateMedia({ colorScheme: "dark" });
  await serve();
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(16, 20, 24)");
  const card = await ask(page, "Who placed order 1011?");
  await expect(page.getByRole("grid", { name: "Rows of orders" })).toBeHidden();
  await expect(card.getByText("Download")).toBeInViewport({ ratio: 1 });
  await card.getByRole("button", { name: "orders row 12" }).click();
  await expect(page.getByRole("gridcell", { selected: true })).toHaveText("Sara Haddad");
  await page.getByRole("button", { name: "Library" }).click();
  await page.getByText("Light mode").click();
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
});

test("the token comes from the address or a form, and a lost server is named", async ({
  page,
  serve,
}) => {
  const server = await serve(undefined, "open-sesame");
  await expect(page.getByRole("grid")).toBeVisible();
  expect(page.url()).not.toContain("sesame");
  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await page.getByLabel("Token").fill("open-sesame");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("gridcell", { name: "1001" })).toBeVisible();
  await server.stop();
  await expect((await ask(page, "total by city")).getByRole("alert")).toContainText(
    "still running",
  );
});
