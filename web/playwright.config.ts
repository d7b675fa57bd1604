import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

function findChromium() {
  const found = execSync("command -v chromium || command -v chromium-browser || true").toString();
  if (!found) throw new Error("Install Chromium, or set CHROMIUM to its program.");
  return found.trim();
}

export default defineConfig({
  testDir: "tests",
  outputDir: "../build/page-tests",
  workers: 1,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1280, height: 800 },
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
    actionTimeout: 30_000,
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? findChromium(),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
});
