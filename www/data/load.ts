// One load: download, decode and import.
import { serializeSettings } from "../api/attributes.ts";
import type { Pixels } from "../api/engine-handle.ts";
import { convertTrap } from "../api/wasm.ts";
import { MAX_FILE_BYTES } from "../generated/catalog.ts";
import type { Engine, Preview, StartPosition, Suggestion, TableInfo } from "../generated/full_engine.js";
import { truncateText } from "../render/format.ts";
import type * as FullModule from "../som-grid-full.ts";
import { checkEncoding, decodePicture, decodeText, readPixels } from "./decode.ts";
import { checkFileSize, downloadFile } from "./download.ts";
import type { Job } from "./job.ts";
import { haveSameTable, type LoadRequest } from "./request.ts";
import type { Task } from "./task.ts";

/** What the engine holds. */
export interface LoadedData {
  request: LoadRequest;
  /** The file, kept so that other options need no second download. */
  blob?: Blob;
  table?: TableInfo;
  picture?: Pixels;
}

export interface LoadFailure {
  request: LoadRequest;
  error: Error;
  /** Absent if the download failed. */
  blob?: Blob;
  preview?: Preview;
  suggestions?: Suggestion[];
}

export interface LoadInput {
  request: LoadRequest;
  position: StartPosition;
  engine: Engine;
  module: typeof FullModule;
  task: Task;
  current?: LoadedData;
  /** The request's file, if it has been downloaded already. */
  blob?: Blob;
  /** Called synchronously after the engine has changed, so that nothing can observe one without the other. */
  onLoad(data: LoadedData): void;
}

/** Resolves to the failure, if there is one. The engine is then unchanged. */
export async function loadData(input: LoadInput): Promise<LoadFailure | undefined> {
  const { request, task } = input;
  const { source } = request;
  const [{ name, url, content = "" }, maxBytes] = [source, MAX_FILE_BYTES[request.input]];
  let { blob } = input;
  try {
    blob ??= url === undefined ? new Blob([content]) : await downloadFile(url, maxBytes, task.signal);
    checkFileSize(blob.size, maxBytes);
    if (source.isOnDisk) {
      source.content = blob = new Blob([await blob.arrayBuffer()]);
      source.isOnDisk = false;
    }
    await task.runJob(await (request.input === "table" ? prepareTableJob : preparePictureJob)(blob, input));
    return undefined;
  } catch (cause) {
    const { message, preview, suggestions } = convertTrap(cause) as Error & Partial<LoadFailure>;
    const error = new Error(name ? `${truncateText(name)}: ${message}` : message, { cause });
    return { request, error, blob, preview, suggestions };
  }
}

async function prepareTableJob(
  blob: Blob,
  { request, position, engine, module, current, onLoad }: LoadInput,
): Promise<Job<void>> {
  const { encoding, ...options } = request.options;
  if (encoding !== undefined) checkEncoding(encoding);
  const text = current?.table && haveSameTable(current.request, request) ? undefined : await decodeText(blob, encoding);
  return (function* () {
    yield* module.importTable(engine, text, serializeSettings(options), position);
    onLoad({ request, blob, table: engine.getTableInfo() });
  })();
}

async function preparePictureJob(
  blob: Blob,
  { request, position, engine, module, task, onLoad }: LoadInput,
): Promise<Job<void>> {
  const decoded = await decodePicture(blob, module);
  const pixels = await task.runJob(readPixels(decoded, module), 0.8).finally(() => decoded.close());
  return (function* () {
    onLoad({ request, blob, picture: yield* module.importPicture(engine, pixels, position) });
  })();
}
