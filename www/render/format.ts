// Numbers and names, as a reader sees them.

export const formatCount = (value: number): string => value.toLocaleString("en");

export const formatSignificant = (value: number): string => `${Number(value.toPrecision(3))}`;

export const formatPercent = (fraction: number): string => `${(100 * fraction).toFixed(1)}%`;

export const pluralize = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

export const formatNode = ({ column, row }: { column: number; row: number }): string => `column ${column}, row ${row}`;

/** Shortens user text. */
export const truncateText = (text: string, maxLength = 60): string =>
  text.length > maxLength ? `${text.slice(0, maxLength).replace(/[\ud800-\udbff]$/, "")}…` : text;

/** Rounds to `digitCount` significant digits of `range`, so that 1e9 ± 1 keeps its decimals. */
export function formatMeasurement(value: number, range: number, digitCount = 3): string {
  if (Number.isNaN(value)) return "missing";
  const decimals = Math.max(digitCount - Math.ceil(Math.log10(range || Math.abs(value) || 1)), 0);
  if (decimals > 9 || Math.abs(value) >= 1e15) return value.toPrecision(digitCount);
  // Adding 0 turns −0 into 0.
  return (Number(value.toFixed(decimals)) + 0).toLocaleString("en", {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
}

/** The numbers at the two ends of a legend's ramp. */
export const formatRampEnds = ({ min, max }: { min: number; max: number }): string[] =>
  [min, max].map((end) => (Number.isInteger(end) ? formatCount(end) : formatMeasurement(end, max - min)));
