import { type Attributes, parseWords } from "../api/attributes.ts";
import {
  type AttributeName,
  DEFAULT_DEMO,
  type DemoName,
  DEMOS,
  type DemoSpec,
  MAX_ASPECT_RATIO,
  type PanelName,
  PANELS,
  ROW_SPACINGS,
  type ViewName,
  VIEWS,
} from "../generated/catalog.ts";

/** What the attributes ask to be shown. */
export interface LayoutSpec {
  demoName: DemoName;
  demo: DemoSpec;
  views: ViewName[];
  panels: PanelName[];
  /** The kind of file that the demo loads, if any. */
  fileInput?: "picture" | "table";
  /** Whether the figure needs the panels and the full engine. */
  isRich: boolean;
  /** An estimate that reserves the cells' space until the engine reports it. */
  placeholderAspectRatio: number;
  supportsSetting(name: AttributeName): boolean;
}

/** This runs before the engine has loaded and validated the attributes, so it ignores invalid values. */
export function resolveLayout(attributes: Attributes): LayoutSpec {
  const name = attributes.demo?.trim() ?? "";
  const demoName = Object.hasOwn(DEMOS, name) ? (name as DemoName) : DEFAULT_DEMO;
  const demo = DEMOS[demoName];
  const namedViews = parseWords(attributes.view ?? "").filter((view): view is ViewName => Object.hasOwn(VIEWS, view));
  const views = namedViews.length ? [...new Set(namedViews)] : demo.defaultViews;
  const controls = attributes.controls === undefined ? demo.defaultControls : parseWords(attributes.controls);
  const hasAllPanels =
    controls.some((word) => word === "all") || (attributes.controls !== undefined && !controls.length);
  const panels = PANELS.filter((panel) => hasAllPanels || controls.includes(panel));
  const fileInput = demo.input === "picture" || demo.input === "table" ? demo.input : undefined;
  const ratio =
    (Number(attributes.columns) || demo.side) /
    (Number(attributes.rows) || demo.side) /
    (ROW_SPACINGS[attributes.lattice ?? ""] ?? 1);
  return {
    demoName,
    demo,
    views,
    panels,
    fileInput,
    isRich: !!fileInput || views.length > 1 || !VIEWS[views[0]].isInCore || panels.some((panel) => panel !== "keys"),
    placeholderAspectRatio: Math.min(Math.max(ratio, 1 / MAX_ASPECT_RATIO), MAX_ASPECT_RATIO),
    supportsSetting: (setting) => !demo.unsupportedSettings.includes(setting),
  };
}
