// Generated input files. They are deterministic, so that two builds are timed on the same data.

/** A linear congruential generator with the constants of Numerical Recipes, in [0, 1). */
function createRandom() {
  let state = 1;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** Returns a CSV file of eight clusters, with four decimals and a label column. */
export function createTable(rowCount: number, columnCount: number, missingFraction = 0): File {
  const getRandom = createRandom();
  const lines = [Array.from({ length: columnCount }, (_, column) => `m${column},`).join("") + "group"];
  for (let row = 0; row < rowCount; row++) {
    const cells = Array.from({ length: columnCount }, (_, column) =>
      getRandom() < missingFraction ? "" : (3 * Math.sin((row % 8) * (column + 1)) + getRandom()).toFixed(4),
    );
    lines.push(`${cells.join()},group ${row % 8}`);
  }
  return new File([lines.join("\n")], "table.csv");
}

/** Returns a JPEG file of low-frequency colour noise overlaid with high-frequency noise. */
export async function createPhoto(width: number, height: number): Promise<File> {
  const getRandom = createRandom();
  const createNoise = (side: number, alpha: number) => {
    const bytes = Uint8ClampedArray.from({ length: 4 * side * side }, (_, index) =>
      index % 4 < 3 ? 255 * getRandom() : alpha,
    );
    return createImageBitmap(new ImageData(bytes, side));
  };
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d")!;
  context.drawImage(await createNoise(12, 255), 0, 0, width, height);
  context.drawImage(await createNoise(1500, 30), 0, 0, width, height);
  return new File([await canvas.convertToBlob({ type: "image/jpeg" })], "photo.jpg");
}
