// Everything that a plain figure does not need: panels, linked views, loading and exports.
export { PanelHost } from "./panels/host.ts";
