/** What the names of files and series say about which belong together. */
import { inOneForm } from '../../../core/text';
import type { SeriesRecord } from '../../../io/storage/records/series';

const MOST_NAMES_REMEMBERED = 50;

const WEEKDAYS =
  'mon(day)? tue(s|sday)? wed(nesday)? thu(rs|rsday)? fri(day)? sat(urday)? sun(day)?';
const MONTHS =
  'jan(uary)? feb(ruary)? mar(ch)? apr(il)? may june? july? aug(ust)? sep(t|tember)? oct(ober)? nov(ember)? dec(ember)?';
const anyOf = (words: string): string => `(${words.replaceAll(' ', '|')})`;
const asWord = (source: string): RegExp => new RegExp(`(?<![\\p{L}])${source}(?![\\p{L}])`, 'giu');

/** The parts of a file's name that tell one day or part from the next, rather than what it is of. */
const SERIAL_PARTS = [
  /(?<!\d)(19|20)\d\d[-_.]?[01]\d([-_.]?[0-3]\d([T _-]\d\d([-_.:h]?\d\d){0,2}(\.\d+)?Z?)?)?(?!\d)/g,
  /(?<!\d)\d\d?[-_.]\d\d?[-_.](19|20)\d\d(?!\d)/g,
  /(?<!\d)(1\d{9}(\d{3})?|\d\d[-_.]\d\d)(?![\d\p{L}])/gu,
  asWord(`((?<!\\d)\\d\\d[-_ ]?)?${anyOf(MONTHS)}([-_ ,]*\\d{1,4}){0,2}`),
  asWord(anyOf(`${WEEKDAYS} today yesterday copy`)),
  asWord('(day|week|part|run|batch|page)[-_ ]?\\d+'),
  /\(\d+\)/g,
];

const MODEL_FAMILY = asWord(
  anyOf(
    '(chat)?gpt o[134] claude sonnet opus haiku gemini gemma llama mistral mixtral qwen deepseek grok phi kimi glm openai anthropic',
  ),
);

export function stemOf(file: string): string {
  return inOneForm(file.replace(/\.\w+$/, ''));
}

/** What a file is of: its name without dates and serial numbers. `gpt-2026-03-01.csv` is of `gpt`. */
export function subjectOf(file: string): string {
  return SERIAL_PARTS.reduce((rest, part) => rest.replace(part, '/'), stemOf(file))
    .replace(/[-_. ]*\/[-_. /]*/g, ' ')
    .trim();
}

export function namesAModel(text: string): boolean {
  return text.search(MODEL_FAMILY) >= 0;
}

const NATURAL = new Intl.Collator('en', { numeric: true });
const CALENDAR_WORDS = [WEEKDAYS, MONTHS].flatMap((words) =>
  words.split(' ').map((word, index) => ({ word: asWord(word), number: ` ${index + 1} ` })),
);

/** Orders files by name, such that `day2` comes before `day10` and `thu` before `fri`. */
export function byFileName(a: string, b: string): number {
  const keyOf = (file: string): string =>
    CALENDAR_WORDS.reduce((key, { word, number }) => key.replace(word, number), stemOf(file));
  return NATURAL.compare(keyOf(a), keyOf(b));
}

type Named = Pick<SeriesRecord, 'name' | 'namesInFiles'>;

/** A series that was stored without any has only its own name to go by. */
export function namesInFilesOf({ name, namesInFiles }: Named): string[] {
  return namesInFiles ?? [name];
}

export function withNamesInFiles(series: Named, names: readonly string[]): string[] {
  return [...new Set([...namesInFilesOf(series), ...names])].slice(0, MOST_NAMES_REMEMBERED);
}

/**
 * Returns a look-up of the series that a name in a file means. A name that a series has had in
 * files counts for more than one that it was given here, and both together count most.
 */
export function seriesByName<Series extends Named>(
  all: readonly Series[],
): (name: string) => Series | undefined {
  const found = new Map<string, { series: Series; weight: number }>();
  for (const series of all) {
    const own = inOneForm(series.name);
    const inFiles = namesInFilesOf(series).map(inOneForm);
    for (const name of [own, ...inFiles]) {
      const weight = (inFiles.includes(name) ? 2 : 0) + (name === own ? 1 : 0);
      if (weight > (found.get(name)?.weight ?? 0)) found.set(name, { series, weight });
    }
  }
  return (name) => found.get(inOneForm(name))?.series;
}
