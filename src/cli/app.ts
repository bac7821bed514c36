import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import open from 'open';
import { messageOf } from '../core/text';
import { numberFlag, parseFlags } from './flags';
import { serveApp } from './serve';
import { codeOf, EXIT, Failure, print, warn, type Terminal } from './terminal';

const DEFAULT_PORT = 5183;

/** Returns once the app is served. The server then keeps the process alive. */
export async function appCommand(args: string[], terminal: Terminal): Promise<number> {
  const { flags, positionals } = parseFlags(args, {
    port: { type: 'string' },
    'no-open': { type: 'boolean' },
  });
  if (positionals.length > 0)
    throw new Failure(`There is no command "${positionals[0]}". See waver --help.`);
  const port = numberFlag(flags, 'port', { highest: 65535, whole: true }) ?? DEFAULT_PORT;
  const folder = join(fileURLToPath(import.meta.url), '../../app');
  if (!existsSync(join(folder, 'index.html'))) {
    throw new Failure(`The app is not in ${folder}. Run npm run build, or install Waver again.`);
  }
  const { url } = await serveApp(folder, port).catch((error: unknown) => {
    throw new Failure(
      codeOf(error) === 'EADDRINUSE'
        ? `Port ${port} is in use; Waver may be running there already. Browser storage is tied to the port, so your data will not show on another. Free this one, or choose another with --port.`
        : `Cannot serve on port ${port}: ${messageOf(error)}. Choose another with --port.`,
    );
  });
  await print(terminal, [`Waver is at ${url}\nPress Ctrl+C to stop.\n`]);
  if (!flags['no-open']) {
    const noBrowser = () =>
      warn(terminal, 'No browser could be opened. Open the address yourself.');
    await open(url).then((browser) => browser.on('error', noBrowser), noBrowser);
  }
  return EXIT.fine;
}
