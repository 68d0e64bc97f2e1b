// A static file server on the loopback address only.
import { once } from "node:events";
import { createServer } from "node:http";

/**
 * @param {string} folder
 * @param {{ port?: number, headers?: Record<string, string> }} options port 0 is any free one
 */
export async function serve(folder, { port = 0, headers = {} } = {}) {
  const { default: sirv } = await import("sirv");
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(headers)));
    files(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${address.port}/`, close };
}
