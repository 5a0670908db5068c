import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';

const LOOPBACK = '127.0.0.1';

export interface RunningServer {
  url: string;
  close(): void;
}

/** Serves the built app, on loopback only. */
export async function startServer({ appFolder, port }: { appFolder: string; port: number }): Promise<RunningServer> {
  const serveFile = sirv(appFolder, {
    etag: true,
    setHeaders: (response, path) =>
      response.setHeader('Cache-Control', path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache'),
  });
  const server = createServer(serveFile).listen(port, LOOPBACK);
  await once(server, 'listening');
  return { url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`, close: () => server.close() };
}
