// A static HTTP server on loopback, for the tests and the benchmark.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

const CONTENT_TYPES: Record<string, string | undefined> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** A directory, for a path prefix that ends in a slash; or a handler, for one exact path. */
export type Route = string | ((response: ServerResponse) => void);

/**
 * `routes` may be modified while the server runs; the longest matching prefix applies.
 * `transformHtml` rewrites each HTML file that is served from a directory.
 */
export async function startServer(routes: Record<string, Route>, transformHtml?: (html: string) => string) {
  const requestedPaths: string[] = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    const filePath = pathname.endsWith("/") ? `${pathname}index.html` : pathname;
    const extension = extname(filePath);
    requestedPaths.push(pathname);
    response.setHeader("content-type", CONTENT_TYPES[extension] ?? "application/octet-stream");
    const exactRoute = routes[pathname];
    if (typeof exactRoute === "function") return exactRoute(response);
    const [longestPrefix] = Object.keys(routes)
      .filter((prefix) => prefix.endsWith("/") && filePath.startsWith(prefix))
      .sort((a, b) => b.length - a.length);
    try {
      const content = await readFile(join(`${routes[longestPrefix]}`, filePath.slice(longestPrefix.length)));
      response.end(transformHtml && extension === ".html" ? transformHtml(content.toString()) : content);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${port}`, routes, requestedPaths, close };
}
