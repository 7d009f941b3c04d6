// Files outside the checkout, deleted when the test process exits.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const temporaryDirectory = mkdtempSync(join(tmpdir(), "som-grid-"));
process.on("exit", () => rmSync(temporaryDirectory, { recursive: true, force: true }));

export function writeTemporaryFile(relativePath, content) {
  const path = join(temporaryDirectory, relativePath);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}
