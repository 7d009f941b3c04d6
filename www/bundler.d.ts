// What scripts/bundles.ts supplies.

/** Whether a wasm import holds the file itself, not its name. */
declare const INLINED: boolean;

declare module "*.wasm" {
  const source: string;
  export default source;
}

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.csv" {
  const text: string;
  export default text;
}

declare module "*.webp" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
