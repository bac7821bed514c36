import { version } from '../../package.json';
import { appCommand } from './app';
import { checkCommand } from './check';
import { episodesCommand } from './episodes';
import { HELP } from './help';
import { EXIT, Failure, harmless, print, type Terminal } from './terminal';

const COMMANDS = new Map([
  ['episodes', episodesCommand],
  ['check', checkCommand],
]);

/** Runs the command line, and returns the exit code. */
export async function run(args: string[], terminal: Terminal): Promise<number> {
  // A failed write is dealt with where it was made. Unheard, its event would end the process.
  for (const stream of [terminal.stdout, terminal.stderr]) stream.on('error', () => {});
  const [name = '', ...rest] = args;
  try {
    if (name === 'help' || args.includes('--help') || args.includes('-h'))
      await print(terminal, [HELP]);
    else if (args.includes('--version') || name === '-v') await print(terminal, [`${version}\n`]);
    else return await (COMMANDS.get(name)?.(rest, terminal) ?? appCommand(args, terminal));
    return EXIT.fine;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    terminal.stderr.write(`waver: ${harmless(error.message)}\n`);
    return EXIT.badInput;
  }
}
