import type { Command } from 'commander';
import { version } from '../../package.json';
import { appCommand } from './app';
import { checkCommand } from './check';
import { episodesCommand } from './episodes';
import { EXIT, Failure, printTexts, tell, type Terminal } from './terminal';

const EXIT_CODES = `
Exit codes: 0 fine, 1 bad input or usage, 2 an alert (with --rules, one that
still fires at the last episode; with --max-age, also a silent series), 3 a
notice could not be delivered, which outranks 2.
`;

/** The general help includes that of `check`, which takes every option that `episodes` does. */
function helpOn(program: Command, topic: string | undefined): string[] {
  const named = (name: string | undefined) => program.commands.filter((one) => one.name() === name);
  const shown = named(topic).length > 0 ? named(topic) : [program, ...named('check')];
  return [shown.map((command) => command.helpInformation()).join('\n'), EXIT_CODES];
}

/** Runs the command line, and returns the exit code. */
export async function run(args: string[], terminal: Terminal): Promise<number> {
  // `print` deals with a failed write. Without a listener, the stream's event would end the
  // process.
  for (const stream of [terminal.stdout, terminal.stderr]) stream.on('error', () => {});
  let exitCode: number = EXIT.fine;
  const program = appCommand(terminal)
    .addCommand(episodesCommand(terminal))
    .addCommand(checkCommand(terminal, (code) => (exitCode = code)));
  const [first, second] = args;
  try {
    // Help and the version are given wherever they stand, even behind a mistake or in the place of
    // a value. Commander would stop at the mistake, or take the flag for the value.
    if (first === 'help' || args.includes('--help') || args.includes('-h'))
      await printTexts(terminal, helpOn(program, first === 'help' ? second : first));
    else if (first === '-v' || args.includes('--version'))
      await printTexts(terminal, [`${version}\n`]);
    else await program.parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    tell(terminal, `waver: ${error.message}`);
    return EXIT.badInput;
  }
}
