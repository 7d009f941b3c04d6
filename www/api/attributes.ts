// The syntax of attributes. Text is parsed here, once; the engine receives typed values, and validates them.
import { type AttributeName, SETTINGS, type SettingSpec } from "../generated/catalog.ts";
import type { SettingEntry, SettingValue } from "../generated/core_engine.js";

/** `undefined` is an absent attribute. */
export type Attributes = Partial<Record<AttributeName, string>>;

export const ATTRIBUTE_NAMES = Object.keys(SETTINGS) as AttributeName[];

export const toAttributeName = (propertyName: string): AttributeName =>
  propertyName.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`) as AttributeName;

export const parseWords = (text: string): string[] => text.match(/[^\s,]+/g) ?? [];

/** Comma-separated items or a JSON array. `undefined` for invalid JSON. */
export function parseList(text: string): string[] | undefined {
  try {
    return text.startsWith("[")
      ? (JSON.parse(text) as unknown[]).map(String)
      : (text.match(/[^,\s][^,]*/g) ?? []).map((item) => item.trim());
  } catch {
    return undefined;
  }
}

/** Text that does not have the setting's syntax stays text, which the engine rejects with the allowed values. */
export function parseAttribute(name: AttributeName, rawText: string): SettingValue {
  const text = rawText.trim();
  switch ((SETTINGS[name] as SettingSpec | undefined)?.syntax) {
    case "boolean":
      return ["", "true", "1", name].includes(text) || (["false", "0"].includes(text) ? false : text);
    case "number":
      // `Number` alone would also accept "" and "0x10".
      return /^[\d.e+-]+$/i.test(text) && Number.isFinite(Number(text)) ? Number(text) : text;
    case "words":
      return parseWords(text);
    case "list":
      return parseList(text) ?? text;
    default:
      // A delimiter may be white space.
      return text || rawText;
  }
}

/** The attribute text for a value. A list becomes JSON if commas would not read back. */
export function formatAttribute(value: SettingValue): string {
  if (!Array.isArray(value)) return String(value);
  const text = value.join(", ");
  return JSON.stringify(parseList(text)) === JSON.stringify(value) ? text : JSON.stringify(value);
}

/** Converts attributes, or a program's settings in camelCase, to the engine's entries. */
export function serializeSettings(settings: object): SettingEntry[] {
  return Object.entries(settings)
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([name, value]) => [
      name,
      Array.isArray(value) ? value.map(String) : parseAttribute(toAttributeName(name), String(value)),
    ]);
}
