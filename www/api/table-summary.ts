/** What `loadTable` understood. */
export interface TableSummary {
  /** The number of rows, without excluded totals. */
  rows: number;
  /** The names of the columns trained on. */
  used: string[];
  /** The number of missing cells in them. */
  missing: number;
  /** The other columns. */
  unused: { name: string; reason: string }[];
  /** The name of the label column. */
  label: string | undefined;
  /** What the reader assumed or skipped. */
  notes: string[];
}
