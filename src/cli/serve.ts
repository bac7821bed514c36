import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';

const HOST = '127.0.0.1';

export async function serveApp(
  folder: string,
  port: number,
): Promise<{ url: string; close(): Promise<void> }> {
  const files = sirv(folder, {
    setHeaders(response, path) {
      // Assets have a hash in their names. The page and sw.js are always sent afresh: their size
      // and
      // date, and so an ETag, can be the same after an upgrade.
      const cache = path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache';
      response.setHeader('Cache-Control', cache);
      response.setHeader('X-Content-Type-Options', 'nosniff');
      response.setHeader('X-Frame-Options', 'DENY');
    },
  });
  const server = createServer(files).listen(port, HOST);
  await once(server, 'listening');
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
