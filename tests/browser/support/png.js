// Generates PNG files, whose pixels a canvas would premultiply.
import { crc32, deflateSync } from "node:zlib";

const encodeUint32 = (value) => Buffer.from([24, 16, 8, 0].map((shift) => value >>> shift));

function encodeChunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([encodeUint32(data.length), body, encodeUint32(crc32(body))]);
}

const encodePng = (width, height, bitDepth, colorType, scanlines) =>
  Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    encodeChunk(
      "IHDR",
      Buffer.concat([encodeUint32(width), encodeUint32(height), Buffer.from([bitDepth, colorType, 0, 0, 0])]),
    ),
    encodeChunk("IDAT", deflateSync(scanlines)),
    encodeChunk("IEND", Buffer.alloc(0)),
  ]);

/** A black picture with one bit per pixel, which is a small file at any size. */
export const createBlankPng = (width, height) =>
  encodePng(width, height, 1, 0, Buffer.alloc((Math.ceil(width / 8) + 1) * height));

/** `getPixel(x, y)` returns RGBA bytes. */
export function createRgbaPng(width, height, getPixel) {
  const createScanline = (_, y) => [0, ...Array.from({ length: width }, (_, x) => getPixel(x, y)).flat()];
  return encodePng(width, height, 8, 6, Buffer.from(Array.from({ length: height }, createScanline).flat()));
}
