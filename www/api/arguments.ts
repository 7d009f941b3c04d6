// Checks of a caller's arguments. The wasm glue would coerce any value to some number.

/** A longer array has no valid use, and must be rejected before it is copied into wasm memory. */
const MAX_ARRAY_LENGTH = 2 ** 26;

export type NumberArray = ArrayLike<number | null>;

/** Anything but a number becomes NaN, which the engine rejects or treats as missing. In particular, `null` is not 0. */
export const toNumber = (value: unknown): number => (typeof value === "number" ? value : NaN);

export function checkArray(values: unknown, name: string): void {
  if (!Array.isArray(values) && !(ArrayBuffer.isView(values) && "length" in values)) {
    throw new Error(`\`${name}\` must be an array of numbers`);
  }
  if ((values as NumberArray).length > MAX_ARRAY_LENGTH) {
    throw new Error(`the length of \`${name}\` exceeds the limit of ${MAX_ARRAY_LENGTH}`);
  }
}

/** The glue copies from any array of numbers, although its declarations name one type. */
export function toNumberArray(values: NumberArray, name: string): Float64Array {
  checkArray(values, name);
  return (Array.isArray(values) ? values.map(toNumber) : values) as Float64Array;
}

export function checkObject(value: unknown, name: string, example: string): void {
  if (typeof value !== "object" || Array.isArray(value))
    throw new Error(`\`${name}\` must be an object, such as ${example}`);
}
