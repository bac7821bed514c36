import { Command, Option, type CommanderError } from 'commander';
import { Failure } from './terminal';

/** A command hands its exit code to this, since commander's actions return nothing. */
export type SetExitCode = (code: number) => void;

/** Commander's messages quote a whole `--flag=value`, and that value may be a webhook's secret. */
function reworded(command: Command, { code, message }: CommanderError, wanted: string): string {
  const [, flag] = /'(-[^'= ]*)/.exec(message) ?? [];
  if (code === 'commander.optionMissingArgument') return `${flag} needs a value.`;
  if (code !== 'commander.unknownOption') return `${wanted} See waver --help.`;
  return command.options.some(({ long }) => long === flag)
    ? `${flag} takes no value.`
    : `There is no option ${flag} here. See waver --help.`;
}

/**
 * Makes a command that throws a `Failure` at bad usage, rather than print and end the process.
 * `wanted` is said if it is given too few arguments, or too many.
 */
export function newCommand(
  name: string,
  options: Record<string, Option[]>,
  wanted: string = 'Give one FILE, or - for standard input.',
): Command {
  const command = new Command(name)
    .configureOutput({ outputError: () => {} })
    .configureHelp({ minWidthToWrap: 30 });
  for (const [heading, group] of Object.entries(options)) {
    // An option holds its heading, and commands list a shared one under different headings.
    for (const option of group)
      command.addOption(Object.assign(new Option(option.flags), option).helpGroup(heading));
  }
  return command.exitOverride((error) => {
    throw new Failure(reworded(command, error, wanted));
  });
}

/** Makes an option with a value. `read` is given the value and the flag, for its messages. */
export function valueOption(
  flags: string,
  description: string,
  read: (text: string, flag: string) => unknown = (text) => text,
): Option {
  const option = new Option(flags, description);
  return option.argParser((text) => {
    // Commander takes whatever comes next as the value. That suits --zone -05:00, but it would
    // also make `--state --skip-bad-rows` write a file of that name.
    if (text.startsWith('--')) throw new Failure(`${option.long} needs a value.`);
    return read(text, option.long!);
  });
}

/** Makes an option that may be repeated, and gathers its values. */
export function listOption(flags: string, description: string): Option {
  const option = valueOption(flags, description);
  const read = option.parseArg!;
  return option.argParser((text, values: string[] = []) => [...values, read(text, '')]);
}

export function wordOption(flag: string, words: readonly string[], description: string): Option {
  return valueOption(`${flag} <${words.join('|')}>`, description, (text) => {
    if (words.includes(text)) return text;
    throw new Failure(`${flag} is "${text}"; expected one of ${words.join(', ')}.`);
  });
}

export function numberOption(
  flags: string,
  description: string,
  range?: { highest: number; whole?: boolean },
): Option {
  return valueOption(flags, description, (text, flag) => {
    const value = text.trim() ? Number(text) : NaN;
    const fits = range
      ? value >= 0 && value <= range.highest && (!range.whole || Number.isInteger(value))
      : Number.isFinite(value);
    if (fits) return value;
    const expected = `a ${range?.whole ? 'whole ' : ''}number${range ? ` from 0 to ${range.highest}` : ''}`;
    throw new Failure(`${flag} is "${text}"; expected ${expected}.`);
  });
}
