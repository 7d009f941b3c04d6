/** The element and its ancestors in the flat tree. */
function* iterateAncestors(element: Element): Generator<Element> {
  for (let node: Element | null | undefined = element; node;) {
    yield node;
    node = node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;
  }
}

/** Tells whether a figure can be seen, and when it may need redrawing. */
export class VisibilityObserver {
  /** Whether it intersects the viewport, although it may be transparent. */
  isInViewport = false;
  /** Whether it is within one viewport's size of the viewport. */
  isNearViewport = false;
  readonly #element: HTMLElement;
  readonly #onChange: () => void;

  constructor(element: HTMLElement, onChange: () => void) {
    this.#element = element;
    this.#onChange = onChange;
  }

  /** Slide decks hide a slide by opacity or visibility. `checkVisibility` is too recent for the documented browsers. */
  get isVisible(): boolean {
    return (
      this.isInViewport &&
      !this.#element.ownerDocument.hidden &&
      getComputedStyle(this.#element).visibility === "visible" &&
      [...iterateAncestors(this.#element)].every((ancestor) => getComputedStyle(ancestor).opacity !== "0")
    );
  }

  /** Observes until `signal` is aborted. */
  observe(signal: AbortSignal): void {
    const [element, onChange, view] = [this.#element, this.#onChange, this.#element.ownerDocument.defaultView!];
    const trackIntersection = (property: "isInViewport" | "isNearViewport", rootMargin: string) =>
      new view.IntersectionObserver(
        (entries) => {
          this[property] = entries.at(-1)!.isIntersecting;
          onChange();
        },
        { rootMargin },
      );
    // In a later task, because an update can resize the figure, which is an error while resizes are being reported.
    const resizeObserver = new view.ResizeObserver(() => setTimeout(onChange));
    const observers = [
      trackIntersection("isInViewport", "0px"),
      trackIntersection("isNearViewport", "100%"),
      resizeObserver,
    ];
    for (const observer of observers) observer.observe(element);

    // No observer reports a transform, so check again after anything that may have changed one.
    const checkLater = () => this.isInViewport && setTimeout(onChange);
    const styleObserver = new view.MutationObserver(checkLater);
    for (const ancestor of [...iterateAncestors(element)].slice(1))
      styleObserver.observe(ancestor, { attributeFilter: ["style", "class"] });
    for (const type of ["resize", "transitionend", "animationend"]) view.addEventListener(type, checkLater, { signal });
    view.document.addEventListener("visibilitychange", onChange, { signal });

    const observePixelRatio = () =>
      view.matchMedia(`(resolution: ${view.devicePixelRatio}dppx)`).addEventListener(
        "change",
        () => {
          observePixelRatio();
          onChange();
        },
        { signal, once: true },
      );
    observePixelRatio();

    signal.addEventListener("abort", () => {
      for (const observer of [...observers, styleObserver]) observer.disconnect();
      this.isInViewport = this.isNearViewport = false;
    });
  }
}
