// From a file's bytes to text or pixels.
import { createElement } from "../element/dom.ts";
import type * as FullModule from "../som-grid-full.ts";
import type { Job } from "./job.ts";

/** Past this, some browsers return a blank canvas without an error. */
const MAX_PICTURE_SIDE = 32_767;
const PIXELS_PER_BAND = 1 << 17;
/** Enough to reach the dimensions of a JPEG behind its metadata. */
const HEADER_BYTES = 4 << 20;
/** An SVG is rasterized with its longer side in this range. */
const [MIN_SVG_SIDE, MAX_SVG_SIDE] = [1200, 4096];

export function checkEncoding(label: string): void {
  try {
    void new TextDecoder(label);
  } catch (cause) {
    throw new Error(
      `encoding cannot be "${label.slice(0, 60)}": it takes a WHATWG label, such as utf-8 or windows-1252`,
      { cause },
    );
  }
}

/** A byte order mark overrides `encoding`. `Blob.text` supports neither. */
export const decodeText = (blob: Blob, encoding = "utf-8"): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(reader.result as string));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsText(blob, encoding);
  });

export interface DecodedPicture {
  image: CanvasImageSource;
  width: number;
  height: number;
  close(): void;
}

/** `createImageBitmap` does not accept SVG. As an image, an SVG runs no script and loads nothing. */
async function decodeSvg(blob: Blob): Promise<DecodedPicture> {
  const url = URL.createObjectURL(new Blob([blob], { type: "image/svg+xml" }));
  const [image, close] = [createElement("img", { src: url }), () => URL.revokeObjectURL(url)];
  await image.decode().catch((cause) => {
    close();
    throw new Error(
      "The browser cannot decode this as SVG, or the page's Content-Security-Policy lacks img-src blob:.",
      { cause },
    );
  });
  const [width, height] = [image.naturalWidth || 300, image.naturalHeight || 150];
  const side = Math.max(width, height);
  // A whole factor keeps edges that lie on the pixel grid sharp.
  const scale = Math.min(Math.ceil(MIN_SVG_SIDE / side), MAX_SVG_SIDE / side);
  return { image, width: Math.ceil(width * scale), height: Math.ceil(height * scale), close };
}

export async function decodePicture(blob: Blob, module: typeof FullModule): Promise<DecodedPicture> {
  const header = new Uint8Array(await blob.slice(0, HEADER_BYTES).arrayBuffer());
  if (/^\s*<(\?xml|!--|!doctype svg|svg)/i.test(await blob.slice(0, 1024).text())) return decodeSvg(blob);
  module.checkPictureHeader(header);
  const image = await createImageBitmap(blob).catch((cause) => {
    throw new Error(
      "The browser cannot decode this as a picture. Use a JPEG, PNG, WebP or SVG of up to 100 megapixels.",
      { cause },
    );
  });
  return { image, width: image.width, height: image.height, close: () => image.close() };
}

/** Reads through a canvas of a few rows, because iOS limits a canvas's area. */
export function* readPixels({ image, width, height }: DecodedPicture, module: typeof FullModule): Job<ImageData> {
  module.checkPictureSize(width, height);
  if (Math.max(width, height) > MAX_PICTURE_SIDE) {
    throw new Error(`A picture of ${width} × ${height} exceeds the limit of ${MAX_PICTURE_SIDE} pixels a side.`);
  }
  const [pixels, bandHeight] = [new ImageData(width, height), Math.min(Math.ceil(PIXELS_PER_BAND / width), height)];
  const context = createElement("canvas", { width, height: bandHeight }).getContext("2d", {
    willReadFrequently: true,
  })!;
  for (let top = 0; top < height; top += bandHeight) {
    context.clearRect(0, 0, width, bandHeight);
    context.drawImage(image, 0, -top, width, height);
    pixels.data.set(context.getImageData(0, 0, width, Math.min(bandHeight, height - top)).data, 4 * width * top);
    yield top / height;
  }
  return pixels;
}
