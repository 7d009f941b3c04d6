// Writes the files that a figure saves. Nothing here sends anything anywhere.
import type { Pixels } from "../api/engine-handle.ts";
import { createElement } from "../element/dom.ts";
import type { CsvExport, PngExport } from "../generated/full_engine.js";
import type { Job } from "./job.ts";
import type { Task } from "./task.ts";

const PIXELS_PER_BATCH = 1 << 17;

export function saveFile(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  createElement("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function* writeCsv(csvExport: CsvExport): Job<Blob> {
  const parts: Blob[] = [];
  try {
    for (let text; (text = csvExport.writeBatch()) !== undefined;) {
      // A blob per batch, because encoding all of the text at once would be one long task.
      parts.push(new Blob([text]));
      yield csvExport.progress;
    }
  } finally {
    csvExport.free();
  }
  return new Blob(parts, { type: "text/csv" });
}

/** Frees `pngExport`. */
export async function writePng(pngExport: PngExport, { data, width }: Pixels, task: Task): Promise<Blob> {
  const [parts, batchLength] = [[pngExport.encodeHeader()], 4 * width * Math.ceil(PIXELS_PER_BATCH / width)];
  let start = 0;
  const scanlines = new ReadableStream<BufferSource>({
    async pull(controller) {
      await task.yieldIfDue(start / data.length);
      if (start >= data.length) controller.close();
      else controller.enqueue(pngExport.encodeScanlines(data.subarray(start, (start += batchLength))));
    },
  });
  const chunks = new WritableStream<Uint8Array>({
    write: (bytes) => void parts.push(pngExport.encodeChunk("IDAT", bytes)),
  });
  try {
    await scanlines.pipeThrough(new CompressionStream("deflate")).pipeTo(chunks);
    return new Blob([...parts, pngExport.encodeChunk("IEND", new Uint8Array())], { type: "image/png" });
  } finally {
    pngExport.free();
  }
}
