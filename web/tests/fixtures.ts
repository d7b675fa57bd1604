import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test as base, expect, type Page } from "@playwright/test";

export const ORDERS = readFileSync("../examples/orders.csv", "utf8");

/** Starts `rowsight serve` with folders of its own, opens its page, and gives a way to stop it. */
type Serve = (files?: string[], token?: string) => Promise<{ stop: () => Promise<unknown> }>;

export const test = base.extend<{ serve: Serve }>({
  serve: async ({ page }, use, info) => {
    const endpoint = process.env.MOCK_ENDPOINT;
    if (!endpoint) throw new Error("These tests are started by ./run test -k chromium.");
    const stops: (() => Promise<unknown>)[] = [];
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => /Security Policy/.test(line.text()) && faults.push(line.text()));

    await use(async (files = ["../examples/orders.csv"], token = "") => {
      const home = info.outputPath();
      const server = spawn(
        "../build/bin/rowsight",
        ["serve", ...files, "--port", "0", "--endpoint", endpoint],
        {
          env: {
            ...process.env,
            XDG_CACHE_HOME: home,
            XDG_CONFIG_HOME: home,
            ROWSIGHT_TOKEN: token,
          },
        },
      );
      const ended = once(server, "exit");
      const stop = () => (server.kill(), ended);
      stops.push(stop);
      const address = new URL(String(await once(server.stdout, "data")));
      page.on("request", (request) => {
        const { protocol, host } = new URL(request.url());
        if (protocol.startsWith("http") && host !== address.host) faults.push(request.url());
      });
      await page.goto(address.href);
      return { stop };
    });

    for (const stop of stops) await stop();
    expect(faults).toEqual([]);
  },
});

export async function drop(page: Page, name: string, text: string) {
  await expect(page.getByRole("main")).toBeVisible();
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.dispatchEvent("body", "dragover", { dataTransfer });
  await expect(page.getByText("Drop to add")).toBeVisible();
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

/** Sends a question or a query, and gives its card. */
export async function ask(page: Page, text: string) {
  const language = text.startsWith("SELECT") ? "SQL" : "English";
  await page.getByRole("group", { name: "Language" }).getByText(language).click();
  const cards = page.getByRole("article");
  const card = cards.nth(await cards.count());
  await page.keyboard.insertText(text);
  await page.keyboard.press("Enter");
  return card;
}
