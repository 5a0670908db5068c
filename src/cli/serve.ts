import { fileURLToPath } from 'node:url';
import open from 'open';
import { startServer } from '../connector/server.ts';
import { InputError } from '../model/diagnostic.ts';
import { write } from './terminal.ts';

/** The browser keeps projects for one origin, port included, so the default never changes and is never swapped for a free one. */
const DEFAULT_PORT = 4750;

export async function serve({
  port = DEFAULT_PORT,
  open: opensBrowser,
}: {
  port?: number;
  open: boolean;
}): Promise<void> {
  const appFolder = fileURLToPath(new URL('../app', import.meta.url));
  const { url } = await startServer({ appFolder, port }).catch((error: NodeJS.ErrnoException) => {
    const advice =
      error.code === 'EADDRINUSE'
        ? `it is in use. If Translator Studio runs there already, open http://127.0.0.1:${port}/`
        : error.message;
    throw new InputError(
      `Cannot listen on port ${port}: ${advice}. --port picks another, which has its own saved projects.`,
    );
  });
  await write(process.stdout, `Translator Studio is at ${url}\n`);
  // The URL is printed, so a machine without a browser needs no message.
  if (opensBrowser)
    await open(url).then(
      (browser) => browser.on('error', () => {}),
      () => {},
    );
}
