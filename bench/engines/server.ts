// Serves a folder to the browsers under test, on a free port of this machine.
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';

export { ISOLATED } from '../suite/isolation.ts';

/** `headers` go on every response. `routes` answer paths that are not files. */
export async function serve(
  folder: string,
  { headers = {}, routes = {} as Record<string, RequestListener> } = {},
) {
  const files = sirv(folder, { dev: true });
  const requested: string[] = [];
  const server = createServer((request, response) => {
    const { url = '/' } = request;
    requested.push(url);
    response.setHeaders(new Headers(headers));
    (routes[url.replace(/\?.*/, '')] ?? files)(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    /** Every path that was asked for, in order. */
    requested,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
