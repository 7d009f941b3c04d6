/** A module cannot be loaded from a file or by a sandboxed frame; the standalone script can. */
export function loadElementScript(): void {
  const hasOpaqueOrigin = origin === "null" || location.protocol === "file:";
  const properties = hasOpaqueOrigin ? { src: "som-grid.standalone.js" } : { src: "som-grid.js", type: "module" };
  document.head.append(Object.assign(document.createElement("script"), properties));
}
