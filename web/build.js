// node build.js OUT.cpp: bundles the page, and writes it as the body of `embedded_files()`.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { argv } from "node:process";
import { build } from "esbuild";

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".json": "application/json",
};

const { outputFiles } = await build({
  entryPoints: ["src/app.tsx", "src/index.html", "src/icon.svg"],
  loader: { ".html": "copy", ".svg": "copy", ".csv": "text" },
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  outdir: "page",
  write: false,
});
const api = "../apps/server/openapi.json";

const entries = [...outputFiles, { path: api, contents: readFileSync(api) }].map((file) => {
  const name = basename(file.path);
  const octal = Array.from(file.contents, (byte) => `\\${byte.toString(8)}`).join("");
  const content = `{"${octal}", ${file.contents.length}}`;
  return `{"/${name === "index.html" ? "" : name}", "${TYPES[extname(name)]}", ${content}}`;
});
writeFileSync(
  argv[2],
  `#include "server/embedded_files.h"
std::vector<rowsight::server::EmbeddedFile> rowsight::server::embedded_files() {
  return {${entries.join(",\n")}};
}
`,
);
