// Launches the system's browsers, for the tests and the benchmark.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import puppeteer, { type Browser } from "puppeteer-core";

const EXECUTABLE_NAMES = {
  chromium: ["chromium", "chromium-browser", "google-chrome"],
  firefox: ["firefox", "firefox-esr"],
};

export type BrowserName = keyof typeof EXECUTABLE_NAMES;

const CHROMIUM_OFFLINE_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

/** Returns the path in the environment variable `variableName`, or else the first of `names` on PATH. */
export function findExecutable(names: string[], variableName: string): string {
  const directories = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => directories.map((directory) => join(directory, name)));
  const path = process.env[variableName] || candidates.find(existsSync);
  if (!path) throw new Error(`${names[0]} is not on PATH. Install it, or set ${variableName} to its path.`);
  return path;
}

export function launchBrowser(name: BrowserName): Promise<Browser> {
  const executablePath = findExecutable(EXECUTABLE_NAMES[name], name.toUpperCase());
  if (name === "firefox") return puppeteer.launch({ browser: "firefox", executablePath });
  // Chromium does not start as root with its sandbox enabled.
  const sandboxFlags = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  return puppeteer.launch({ executablePath, args: [...CHROMIUM_OFFLINE_FLAGS, ...sandboxFlags] });
}
