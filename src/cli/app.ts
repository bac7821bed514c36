import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Option, type Command } from 'commander';
import open from 'open';
import { messageOf } from '../core/text';
import { newCommand, numberOption } from './flags';
import { serveApp } from './serve';
import { codeOf, Failure, printTexts, warn, type Terminal } from './terminal';

const DEFAULT_PORT = 5183;

const OPTIONS = {
  'Options:': [
    numberOption('--port <N>', `Serve the app on this port of 127.0.0.1 (${DEFAULT_PORT})`, {
      highest: 65535,
      whole: true,
    }),
    new Option('--no-open', 'Do not open a browser'),
  ],
};

interface AppFlags {
  port?: number;
  open: boolean;
}

/** Returns once the app is served. The server then keeps the process alive. */
async function openApp(
  { port = DEFAULT_PORT, ...flags }: AppFlags,
  terminal: Terminal,
): Promise<void> {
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
  await printTexts(terminal, [`Waver is at ${url}\nPress Ctrl+C to stop.\n`]);
  if (flags.open) {
    const noBrowser = () =>
      warn(terminal, 'No browser could be opened. Open the address yourself.');
    await open(url).then((browser) => browser.on('error', noBrowser), noBrowser);
  }
}

/** Makes `waver` itself, which serves the app unless one of its subcommands is named. */
export function appCommand(terminal: Terminal): Command {
  return newCommand('waver', OPTIONS)
    .description(
      "Waver tells you whether a language model's answers hold steady. Without a command it serves the app and opens it. --version prints its version.",
    )
    .allowExcessArguments()
    .enablePositionalOptions()
    .hook('preSubcommand', (app, subcommand) => {
      const { port, open } = app.opts<AppFlags>();
      if (port !== undefined || !open)
        throw new Failure(`--port and --no-open do not go with ${subcommand.name()}.`);
    })
    .action((flags: AppFlags, { args: [word] }: Command) => {
      if (word !== undefined) throw new Failure(`There is no command "${word}". See waver --help.`);
      return openApp(flags, terminal);
    });
}
