import { setAttributes } from "../element/dom.ts";
import type { Layer } from "../generated/core_engine.js";
import { copyToCanvas, formatColor, getLineUnit, HALO_WIDTH } from "./canvas.ts";
import type { Box, ExportLayout } from "./export-layout.ts";

type SvgAttributes = Record<string, string | number | undefined>;

function createSvgElement(tag: string, attributes: SvgAttributes, children: (Element | string)[] = []): Element {
  const element = setAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  for (const child of children) element.append(child);
  return element;
}

const roundLength = (length: number) => Math.round(10 * length) / 10;

/** Many SVG editors do not read `#rrggbbaa`. */
function createPaint(property: "fill" | "stroke", color: number): SvgAttributes {
  const alpha = color % 256;
  return {
    [property]: formatColor(color).slice(0, 7),
    [`${property}-opacity`]: alpha < 255 ? (alpha / 255).toFixed(2) : undefined,
  };
}

function createLayer({ role, marks, color, halo, lineWidth }: Layer, { width, height }: Box, accent: string): Element {
  const scalePoints = (values: Float32Array) =>
    Array.from(values, (value, index) => roundLength(value * (index % 2 ? height : width)));
  const getPaint = (property: "fill" | "stroke") => (color ? createPaint(property, color) : { [property]: accent });
  const [unit, haloPaint] = [getLineUnit(width), halo ? createPaint("stroke", halo) : undefined];
  const createGroup = (attributes: SvgAttributes, children: Element[]) =>
    createSvgElement("g", { class: role, ...attributes }, children);
  switch (marks.kind) {
    case "image": {
      const href = copyToCanvas(marks.image).toDataURL();
      return createSvgElement("image", {
        href,
        width,
        height,
        preserveAspectRatio: "none",
        "image-rendering": "pixelated",
      });
    }
    case "polygons":
      return createGroup(
        { "shape-rendering": "crispEdges" },
        marks.polygons.map((polygon) =>
          createSvgElement("polygon", {
            points: scalePoints(polygon.vertices).join(" "),
            ...createPaint("fill", polygon.color),
          }),
        ),
      );
    case "lines": {
      const d = scalePoints(marks.lines)
        .map((value, index) => `${"M L "[index % 4]}${value}`)
        .join("");
      const createPath = (paint: SvgAttributes, units: number) =>
        createSvgElement("path", { d, ...paint, "stroke-width": roundLength(units * unit) });
      const haloPaths = haloPaint ? [createPath(haloPaint, lineWidth + 2 * HALO_WIDTH)] : [];
      return createGroup({ "stroke-linecap": halo ? "round" : undefined }, [
        ...haloPaths,
        createPath(getPaint("stroke"), lineWidth),
      ]);
    }
    case "circles": {
      const circles = Array.from({ length: marks.circles.length / 3 }, (_, index) => {
        const [cx, cy, r] = scalePoints(marks.circles.subarray(3 * index, 3 * index + 3));
        return createSvgElement("circle", {
          cx,
          cy,
          r,
          ...(marks.colors.length > 0 && createPaint("fill", marks.colors[index])),
        });
      });
      return createGroup(
        { ...getPaint("fill"), ...(haloPaint && { ...haloPaint, "stroke-width": roundLength(HALO_WIDTH * unit) }) },
        circles,
      );
    }
    case "texts":
      // The layout has laid these out with its other text.
      return createGroup({}, []);
  }
}

export function encodeSvg({ width, height, rectangles, scenes, texts }: ExportLayout, accent: string): Blob {
  const rectangleElements = rectangles.flatMap(({ colors, outline, ...box }, index) => {
    if (colors.length === 1)
      return [createSvgElement("rect", { ...box, fill: colors[0], stroke: outline, "stroke-width": outline && 3 })];
    const stops = colors.map((color, stop) =>
      createSvgElement("stop", { offset: stop / (colors.length - 1), "stop-color": color }),
    );
    return [
      createSvgElement("linearGradient", { id: `ramp${index}` }, stops),
      createSvgElement("rect", { ...box, fill: `url(#ramp${index})` }),
    ];
  });
  const sceneElements = scenes.map(({ scene, ...box }) =>
    createSvgElement(
      "g",
      { transform: `translate(${box.x} ${box.y})` },
      scene.layers.map((layer) => createLayer(layer, box, accent)),
    ),
  );
  // XML cannot represent control characters, lone surrogates, U+FFFE or U+FFFF.
  const textElements = texts.map(({ content, x, y, fontSize, anchor, color }) =>
    createSvgElement("text", { x, y, fill: color, "font-size": fontSize, "text-anchor": anchor }, [
      content.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " "),
    ]),
  );
  const root = createSvgElement("svg", { viewBox: `0 0 ${width} ${height}`, "font-family": "sans-serif" }, [
    createSvgElement("rect", { width, height, fill: "#fff" }),
    ...rectangleElements,
    ...sceneElements,
    ...textElements,
  ]);
  return new Blob([new XMLSerializer().serializeToString(root)], { type: "image/svg+xml" });
}
