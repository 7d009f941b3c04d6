// What a figure is to train on.
import { ATTRIBUTE_NAMES, type Attributes } from "../api/attributes.ts";
import { SETTINGS, type SettingSpec } from "../generated/catalog.ts";
import astronaut from "../samples/astronaut.webp";
import penguins from "../samples/penguins.csv";

export type FileInput = "picture" | "table";

export interface Source {
  /** Shown to the reader. Empty for a program's data. */
  name: string;
  credit?: string;
  /** Whether it is the reader's or a program's, so that no link can refer to it. */
  isLocal?: boolean;
  /** Whether `content` is a `File` that has not been copied. Such a file cannot be read once it has changed on disk. */
  isOnDisk?: boolean;
  url?: string;
  /** A source with neither this nor `url` cannot be read again. */
  content?: BlobPart;
}

export interface LoadRequest {
  input: FileInput;
  source: Source;
  /** The attributes that affect how a table is read. */
  options: Attributes;
}

const SAMPLES: Record<FileInput, Source> = {
  table: { content: penguins, name: "Palmer penguins", credit: "Horst, Hill and Gorman; Palmer Station LTER; CC0" },
  picture: { content: astronaut, name: "Eileen Collins", credit: "NASA; public domain" },
};

const listGroup = (group: SettingSpec["group"]) => ATTRIBUTE_NAMES.filter((name) => SETTINGS[name].group === group);
const READ_OPTIONS = [...listGroup("read"), "encoding" as const];
const TABLE_OPTIONS = [...READ_OPTIONS, ...listGroup("columns")];

/** Every table option, with `undefined` for those that `attributes` lacks. */
export const pickTableOptions = (attributes: Attributes): Attributes =>
  Object.fromEntries(TABLE_OPTIONS.map((name) => [name, attributes[name]]));

/** Adds the removal of the options that name columns, if `changes` can rename the columns. */
export function resetStaleColumnOptions(changes: Attributes): Attributes {
  if (!["delimiter", "header-line", "encoding"].some((name) => name in changes)) return changes;
  return { ...Object.fromEntries(listGroup("columns").map((name) => [name, undefined])), ...changes };
}

export function getAttributeSource(input: FileInput, src: string | undefined, baseUrl: string): Source {
  if (!src) return SAMPLES[input];
  const name = /^\s*(data|blob):/i.test(src)
    ? `Inline ${input}`
    : src.replace(/[?#].*/s, "").replace(/.*\//s, "") || src;
  try {
    return { name, url: new URL(src, baseUrl).href };
  } catch {
    // The download reports an invalid URL.
    return { name, url: src };
  }
}

export const haveSameSource = (a: LoadRequest, b: LoadRequest): boolean =>
  a.input === b.input && (a.source === b.source || (!!a.source.url && a.source.url === b.source.url));

/** Whether both read the same table, although they may select other columns. */
export const haveSameTable = (a: LoadRequest, b: LoadRequest): boolean =>
  haveSameSource(a, b) && READ_OPTIONS.every((name) => a.options[name] === b.options[name]);

export const canBeRead = ({ url, content }: Source): boolean => url !== undefined || content !== undefined;

export const areSameRequest = (a: LoadRequest, b: LoadRequest): boolean =>
  haveSameSource(a, b) && (!canBeRead(a.source) || TABLE_OPTIONS.every((name) => a.options[name] === b.options[name]));
