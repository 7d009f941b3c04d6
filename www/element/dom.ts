// DOM helpers. Text only ever enters the page as text.
import { formatColor } from "../render/canvas.ts";

type AttributeValue = string | number | boolean | undefined | ((event: never) => void);
type Child = Node | string | false | undefined;

/** A function among `attributes` becomes a listener for the event of that name. */
export function setAttributes<T extends Element>(element: T, attributes: Record<string, AttributeValue>): T {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value as EventListener);
    else if (value !== undefined && value !== false) element.setAttribute(name, `${value}`);
  }
  return element;
}

export function setChildren(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => !!child));
}

export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, AttributeValue> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = setAttributes(document.createElement(tag), attributes);
  setChildren(element, ...children);
  return element;
}

/** Leaves equal text alone, which preserves a selection and keeps a live region quiet. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

export const createButton = (
  label: Child,
  click: () => void,
  attributes?: Record<string, AttributeValue>,
): HTMLButtonElement => createElement("button", { type: "button", part: "button", click, ...attributes }, label);

export function createSwatch(color: number): HTMLElement {
  const swatch = createElement("i", { part: "swatch" });
  swatch.style.background = formatColor(color);
  return swatch;
}

const styleSheets = new WeakMap<Document, Map<string, CSSStyleSheet>>();

/** Constructed, because a Content-Security-Policy may forbid a style element. Only its own document can adopt it. */
export function getStyleSheet(ownerDocument: Document, css: string): CSSStyleSheet {
  const sheets = styleSheets.get(ownerDocument) ?? new Map<string, CSSStyleSheet>();
  styleSheets.set(ownerDocument, sheets);
  if (!sheets.has(css)) {
    const sheet = new ownerDocument.defaultView!.CSSStyleSheet();
    sheet.replaceSync(css);
    sheets.set(css, sheet);
  }
  return sheets.get(css)!;
}

export const prefersReducedMotion = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Returns a function that tells whether its arguments differ from those of its previous call. */
export function createChangeDetector(): (...values: unknown[]) => boolean {
  let previous: unknown[] | undefined;
  return (...values) => {
    const isSame = previous?.length === values.length && previous.every((value, index) => value === values[index]);
    previous = values;
    return !isSame;
  };
}
