import { parseArgs } from 'node:util';
import { Failure } from './terminal';

export type FlagTypes = Record<string, { type: 'string' | 'boolean' }>;
export type Flags = Record<string, string | boolean | undefined>;

export function parseFlags(
  args: string[],
  options: FlagTypes,
): { flags: Flags; positionals: string[] } {
  // Strict parsing would refuse a value that starts with a dash, as in --zone -05:00.
  const { values, positionals } = parseArgs({ args, options, strict: false });
  for (const [name, value] of Object.entries(values)) {
    const flag = name.length === 1 ? `-${name}` : `--${name}`;
    if (!Object.hasOwn(options, name))
      throw new Failure(`There is no option ${flag} here. See waver --help.`);
    if (options[name]!.type === 'boolean') {
      if (value !== true) throw new Failure(`${flag} takes no value.`);
    } else if (typeof value !== 'string' || value.startsWith('--')) {
      throw new Failure(`${flag} needs a value.`);
    }
  }
  return { flags: values, positionals };
}

export function textFlag(flags: Flags, name: string): string | undefined {
  const value = flags[name];
  return typeof value === 'string' ? value : undefined;
}

export function wordFlag<const Word extends string>(
  flags: Flags,
  name: string,
  words: readonly Word[],
): Word | undefined {
  const value = textFlag(flags, name);
  const word = words.find((each) => each === value);
  if (value === undefined || word) return word;
  throw new Failure(`--${name} is "${value}"; expected one of ${words.join(', ')}.`);
}

export function numberFlag(
  flags: Flags,
  name: string,
  range?: { highest: number; whole?: boolean },
): number | undefined {
  const text = textFlag(flags, name);
  if (text === undefined) return undefined;
  const value = text.trim() ? Number(text) : NaN;
  const fits = range
    ? value >= 0 && value <= range.highest && (!range.whole || Number.isInteger(value))
    : Number.isFinite(value);
  if (fits) return value;
  const expected = `a ${range?.whole ? 'whole ' : ''}number${range ? ` from 0 to ${range.highest}` : ''}`;
  throw new Failure(`--${name} is "${text}"; expected ${expected}.`);
}
