// The classic rule in plain JavaScript, on a typed array and with no allocation in a step.
const SIDE = 10;

const getRandomByte = () => Math.floor(Math.random() * 256);

/** Converts the RGB bytes at `offset` in `colors`, and writes the result to `cmyk`. */
function convertToCmyk(colors: Uint8Array, offset: number, cmyk: Float64Array) {
  const maxChannel = Math.max(colors[offset], colors[offset + 1], colors[offset + 2]) / 255;
  for (let channel = 0; channel < 3; channel++)
    cmyk[channel] = maxChannel && 1 - colors[offset + channel] / 255 / maxChannel;
  cmyk[3] = 1 - maxChannel;
}

/** Trains a new grid, and returns its RGB bytes in column-major order. */
export function trainPlainClassic(stepCount: number): Uint8Array {
  const cells = Uint8Array.from({ length: 3 * SIDE * SIDE }, getRandomByte);
  const [sample, sampleCmyk, cellCmyk] = [new Uint8Array(3), new Float64Array(4), new Float64Array(4)];
  for (let step = 0; step < stepCount; step++) {
    for (let channel = 0; channel < 3; channel++) sample[channel] = getRandomByte();
    let bmu = 0;
    for (let offset = 0, minDistance = 3 * 256 * 256; offset < cells.length; offset += 3) {
      const r = cells[offset] - sample[0];
      const g = cells[offset + 1] - sample[1];
      const b = cells[offset + 2] - sample[2];
      const distance = r * r + g * g + b * b;
      if (distance <= minDistance) {
        minDistance = distance;
        bmu = offset / 3;
      }
    }
    convertToCmyk(sample, 0, sampleCmyk);
    const column = Math.floor(bmu / SIDE);
    const row = bmu % SIDE;
    for (let x = Math.max(column - 1, 0); x < Math.min(column + 2, SIDE); x++) {
      for (let y = Math.max(row - 1, 0); y < Math.min(row + 2, SIDE); y++) {
        const offset = 3 * (x * SIDE + y);
        convertToCmyk(cells, offset, cellCmyk);
        for (let channel = 0; channel < 4; channel++)
          cellCmyk[channel] = (cellCmyk[channel] + 0.1 * sampleCmyk[channel]) / 1.1;
        for (let channel = 0; channel < 3; channel++)
          cells[offset + channel] = Math.round(255 * (1 - cellCmyk[channel]) * (1 - cellCmyk[3]));
      }
    }
  }
  return cells;
}
