// A scene's text marks and legend as DOM text, which can be selected, searched and read aloud.
import { createElement } from "../element/dom.ts";
import type { Legend, Scene, TextMark } from "../generated/core_engine.js";
import { formatColor } from "./canvas.ts";
import { formatRampEnds } from "./format.ts";

function createStyled(tag: "span" | "b" | "i", style: Partial<CSSStyleDeclaration>, text?: string): HTMLElement {
  const element = createElement(tag, {}, text);
  Object.assign(element.style, style);
  return element;
}

/** `undefined` if the scene has no text layer. */
export function getTextMarks({ layers }: Scene): (TextMark & { color: string })[] | undefined {
  const lists = layers.flatMap(({ marks, color = 0xff }) =>
    marks.kind === "texts" ? [marks.texts.map((text) => ({ ...text, color: formatColor(color) }))] : [],
  );
  return lists.length ? lists.flat() : undefined;
}

/** For a size container that covers the view. */
export const createTextNodes = (scene: Scene): HTMLElement[] =>
  (getTextMarks(scene) ?? []).map(({ content, x, y, fontSize, maxWidth, color }) =>
    createStyled(
      "span",
      {
        left: `${100 * x}%`,
        top: `${100 * y}%`,
        fontSize: `min(1em, ${100 * fontSize}cqw)`,
        maxWidth: `${100 * maxWidth}cqw`,
        color,
      },
      content,
    ),
  );

export function createLegendNodes(legend: Legend | undefined): HTMLElement[] {
  if (legend?.kind === "ramp") {
    const [min, max] = formatRampEnds(legend).map((text) => createElement("span", {}, text));
    return [
      min,
      createStyled("i", { background: `linear-gradient(90deg, ${legend.colors.map(formatColor).join()})` }),
      max,
    ];
  }
  return (legend?.labels ?? []).map(({ name, color }) =>
    createElement("span", {}, createStyled("b", { background: formatColor(color) }), name),
  );
}
