import { LOAD_TIMEOUT_MS } from "../api/wasm.ts";

export function checkFileSize(byteCount: number, maxBytes: number): void {
  if (byteCount > maxBytes) throw new Error(`The file exceeds the limit of ${maxBytes / 2 ** 20} MB.`);
}

/** Rejects as soon as the response exceeds `maxBytes`, or stalls. Aborting `signal` closes the connection. */
export async function downloadFile(url: string, maxBytes: number, signal: AbortSignal): Promise<Blob> {
  const awaitNetwork = <T>(promise: Promise<T>, failureMessage: string) =>
    new Promise<T>((resolve, reject) => {
      const timer = setTimeout(
        reject,
        LOAD_TIMEOUT_MS,
        new Error(`The server sent nothing for ${LOAD_TIMEOUT_MS / 1000} seconds.`),
      );
      void promise
        .then(resolve, (cause) => reject(new Error(failureMessage, { cause })))
        .then(() => clearTimeout(timer));
    });
  const response = await awaitNetwork(
    fetch(url, { signal }),
    "It could not be fetched. It must be on this site, or on one that allows it by CORS.",
  );
  if (!response.ok)
    throw new Error(`The server answered HTTP ${response.status}.${response.status < 500 ? " Check src." : ""}`);
  checkFileSize(Number(response.headers.get("content-length")), maxBytes);
  const [reader, chunks] = [response.body?.getReader(), [] as BlobPart[]];
  for (let byteCount = 0; reader;) {
    const { done, value } = await awaitNetwork(reader.read(), "The connection closed before the end of the file.");
    if (done) break;
    checkFileSize((byteCount += value.length), maxBytes);
    chunks.push(value);
  }
  return new Blob(chunks);
}
