import { formatCount } from "../render/format.ts";
import type { FigureContext, Part } from "./context.ts";
import { createButton, createElement, setText } from "./dom.ts";

/** A setting, and the keys that raise and lower it. */
const SETTING_KEYS = [
  ["radius", "q", "w"],
  ["rate", "a", "s"],
  ["iterations", "z", "x"],
] as const;

/** Whether the focused control uses the key. The page cannot see into the shadow root, so a slide deck would use it too. */
export function isKeyForControl({ target, key }: KeyboardEvent): boolean {
  const isField = (target as Element).matches("input, select, textarea");
  const isButton = (target as Element).matches("button, summary");
  return (isButton && (key === " " || key === "Enter")) || (isField && key !== "Tab" && key !== "Escape");
}

/** Whether typed letters belong to `element`. */
export const acceptsText = (element: Element): boolean => element.matches("select, textarea, [type=text]");

const createKeyLabel = (key: string) => createElement("kbd", {}, key);

/** The second article's keys, each with a visible control. */
export function createKeysPanel(figure: FigureContext): Part {
  const actions = new Map<string, () => void>([
    ["g", () => figure.start()],
    ["p", () => figure.stop()],
    ["r", () => figure.reset()],
  ]);
  const steppers = SETTING_KEYS.filter(([name]) => figure.spec.supportsSetting(name)).map(
    ([name, raiseKey, lowerKey]) => {
      const createStepButton = (sign: string, verb: string, key: string, direction: "previous" | "next") => {
        const changeValue = () =>
          figure.runAction((engine) => {
            const text = `${engine.getSliderRange(name)?.[direction]}`;
            figure.changeAttributes({ [name]: text });
            figure.announceStatus(`${name} ${text}`);
          });
        actions.set(key, changeValue);
        const attributes = { "aria-label": `${verb} ${name}, key ${key}`, "aria-keyshortcuts": key };
        return createButton(createElement("span", {}, sign, createKeyLabel(key)), changeValue, attributes);
      };
      const value = createElement("b");
      const buttons = [
        createStepButton("−", "Lower", lowerKey, "previous"),
        createStepButton("+", "Raise", raiseKey, "next"),
      ];
      return {
        name,
        raiseKey,
        lowerKey,
        value,
        node: createElement("div", {}, createElement("p", {}, `${name} `, value), ...buttons),
      };
    },
  );
  const hint = createElement(
    "p",
    {},
    "Keys: ",
    createKeyLabel("g"),
    " go ",
    createKeyLabel("p"),
    " pause ",
    createKeyLabel("r"),
    " reset",
  );
  // Where there are sliders, they are the visible controls.
  const hasSliders = figure.spec.panels.includes("parameters");
  for (const { name, raiseKey, lowerKey } of hasSliders ? steppers : []) {
    hint.append(" ", createKeyLabel(raiseKey), createKeyLabel(lowerKey), `\u00a0${name}`);
  }
  return {
    slot: "below",
    node: createElement("div", { part: "keys" }, ...steppers.map(({ node }) => !hasSliders && node), hint),
    render() {
      for (const { name, value } of steppers) {
        const range = figure.engine?.getSliderRange(name);
        if (range) setText(value, formatCount(range.value));
      }
    },
    handleKey({ key, target }) {
      const action = acceptsText(target as Element) ? undefined : actions.get(key.toLowerCase());
      action?.();
      return !!action;
    },
  };
}
