// The playground: one figure with every panel, whose settings are kept in the page's URL.
import { DEFAULT_DEMO } from "../generated/catalog.ts";
import type { SomGridElement } from "../som-grid.ts";
import { createFigure, isSetting } from "./query.ts";

/** Browsers limit how often a page may replace its URL. */
const URL_UPDATE_INTERVAL_MS = 400;

const [section, container, notice] = ["playground", "playground-figure", "playground-notice"].map((id) =>
  document.getElementById(id)!,
);
const tabs = Array.from(section.querySelectorAll("input"));

/** Each tab's figure, which keeps its settings, its step and the reader's file while it is out of the page. */
const figures = new Map<HTMLInputElement | undefined, SomGridElement>();
const queries = new WeakMap<SomGridElement, string>();
/** The URL stays clean until the reader has used the playground. */
let hasInteracted = false;
let writtenHash = "";
let timer: ReturnType<typeof setTimeout> | undefined;

function scheduleUrlUpdate(): void {
  timer ??= setTimeout(() => {
    timer = undefined;
    const query = queries.get(container.firstElementChild as SomGridElement);
    // In the fragment, which a browser never sends to the server.
    if (hasInteracted && query) history.replaceState(null, "", (writtenHash = `#${query}`));
  }, URL_UPDATE_INTERVAL_MS);
}

function createPlaygroundFigure(query: URLSearchParams): SomGridElement {
  const figure = createFigure(query);
  figure.setAttribute("controls", "all");
  figure.addEventListener("som-change", (event) => {
    queries.set(figure, new URLSearchParams((event as CustomEvent<Record<string, string>>).detail).toString());
    scheduleUrlUpdate();
  });
  return figure;
}

function showFigure(tab: HTMLInputElement | undefined, figure: SomGridElement, message = ""): void {
  for (const other of tabs) other.checked = other === tab;
  container.replaceChildren(figure);
  writtenHash = "";
  notice.textContent = message;
  scheduleUrlUpdate();
}

function openTab(tab: HTMLInputElement, message?: string): void {
  if (!figures.has(tab)) figures.set(tab, createPlaygroundFigure(new URLSearchParams(tab.dataset.query)));
  showFigure(tab, figures.get(tab)!, message);
}

async function openLink(query: URLSearchParams): Promise<void> {
  const tab = tabs.find(({ value }) => value === (query.get("demo")?.trim() ?? DEFAULT_DEMO));
  const [figure, previous] = [createPlaygroundFigure(query), figures.get(tab)];
  figures.set(tab, figure);
  showFigure(tab, figure);
  try {
    const unknownName = [...query.keys()].find((name) => !isSetting(name));
    if (unknownName !== undefined) throw new Error(`"${unknownName.slice(0, 60)}" is not a setting`);
    await customElements.whenDefined("som-grid");
    await figure.ready;
  } catch (error) {
    // A figure whose settings are valid shows a failed load itself, with Retry.
    if (!figure.isConnected || (figure.grid && [...query.keys()].every(isSetting))) return;
    if (previous) figures.set(tab, previous);
    else figures.delete(tab);
    hasInteracted = false;
    openTab(tabs[0], `This link is damaged, so here is a fresh playground. ${(error as Error).message}`);
  }
}

/** Returns whether the URL holds settings, rather than the name of a section. */
function followHash(): boolean {
  hasInteracted = false;
  if (!location.hash.includes("=")) return false;
  // Returning to the current settings must not discard the reader's file.
  if (location.hash !== writtenHash) void openLink(new URLSearchParams(location.hash.slice(1)));
  section.scrollIntoView();
  return true;
}

export function startPlayground(): void {
  for (const tab of tabs) tab.addEventListener("change", () => openTab(tab));
  for (const type of ["pointerdown", "keydown", "input", "click", "drop"])
    section.addEventListener(type, () => (hasInteracted = true), true);
  addEventListener("hashchange", followHash);
  if (!followHash()) openTab(tabs[0]);
}
