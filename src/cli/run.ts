import type { Command } from 'commander';
import { version } from '../../package.json';
import { appCommand } from './app';
import { checkCommand } from './check';
import { episodesCommand } from './episodes';
import { compareCommand } from './suites/compare';
import { runCommand } from './suites/run';
import { EXIT, Failure, printTexts, tell, type Terminal } from './terminal';

const SUITE_EXIT_CODES = `
Exit codes of run and compare: 0 same, better or no baseline, 1 bad input or
not assessed, 2 worse or changed, 4 a model could not be asked, which outranks
the others. An interrupted run exits with 128 plus the signal's number.
`;

const EXIT_CODES = `
Exit codes: 0 fine, 1 bad input or usage, 2 an alert (with --rules, one that
still fires at the last episode; with --max-age, also a silent series), 3 a
notice could not be delivered, which outranks 2.
`;

/** The general help leaves out only `episodes`, since `check` takes every option that it does. */
function helpOn(program: Command, topic: string | undefined): string[] {
  const helpOf = (name: string): string =>
    program.commands.find((one) => one.name() === name)!.helpInformation();
  if (topic === 'run' || topic === 'compare') return [helpOf(topic), SUITE_EXIT_CODES];
  if (topic === 'check' || topic === 'episodes') return [helpOf(topic), EXIT_CODES];
  return [
    [program.helpInformation(), helpOf('run'), helpOf('compare')].join('\n'),
    `${SUITE_EXIT_CODES}\n`,
    helpOf('check'),
    EXIT_CODES,
  ];
}

/** Runs the command line, and returns the exit code. */
export async function run(args: string[], terminal: Terminal): Promise<number> {
  // `print` deals with a failed write. Without a listener, the stream's event would end the
  // process.
  for (const stream of [terminal.stdout, terminal.stderr]) stream.on('error', () => {});
  let exitCode: number = EXIT.fine;
  const setExitCode = (code: number) => (exitCode = code);
  const program = appCommand(terminal)
    .addCommand(runCommand(terminal, setExitCode))
    .addCommand(compareCommand(terminal, setExitCode))
    .addCommand(episodesCommand(terminal))
    .addCommand(checkCommand(terminal, setExitCode));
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
