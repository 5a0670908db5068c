import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const PATH = '/tools/studio/';
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** A host that knows nothing of the app, and serves it under a sub-path. */
export async function serveFolder(folder: string) {
  const server = createServer(async ({ url }, response) => {
    const { pathname } = new URL(url, 'http://127.0.0.1');
    const file = pathname.slice(PATH.length) || 'index.html';
    const content = pathname.startsWith(PATH) ? await readFile(join(folder, file)).catch(() => undefined) : undefined;
    response
      .writeHead(content ? 200 : 404, { 'content-type': TYPES[extname(file)] ?? 'application/octet-stream' })
      .end(content);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${server.address().port}${PATH}`, stop: () => server.close().closeAllConnections() };
}
