/** What a cell of the grid says of one prompt's answers, whether they were asked for or imported. */
import { gistOf } from '../../core/agreement/answer';
import { checkExpected } from '../../core/agreement/correct';
import { groupAnswers } from '../../core/agreement/groups';
import { contentOf } from '../../core/agreement/kinds';
import type { QualifiedCi } from '../../core/episodes/shares';
import { isJsonMap, type Json } from '../../core/json';
import type { Expected } from '../../core/probes/expected';
import {
  isMostlyUnusable,
  measureRun,
  pairSharesOf,
  usableAnswers,
  type Run,
} from '../../core/probes/run';
import { wordingEffect, type WordingVerdict } from '../../core/probes/wordings';
import { shorten } from '../../core/text';
import type { RunAddress } from '../probes';

const ANSWERS_SHOWN = 3;
const FIELDS_SHOWN = 8;
const LONGEST = { text: 240, inView: 80, label: 32, value: 60, error: 200 };

export interface GridField {
  name: string;
  value: string;
  /** Whether another answer of the cell has another value here. */
  varies: boolean;
}

/** The answers that agree with each other, shown by one of them. */
export interface GridAnswer {
  count: number;
  /** It is absent where nothing was expected, or the answer could not be checked. */
  right?: boolean;
  /** The start of the text, or the names of the tools that were called. */
  text: string;
  /** The final answer, where it lies too far into a text to be seen. */
  gist?: string;
  kind: 'text' | 'code' | 'calls';
  /** The fields of a JSON object, or the arguments of the calls. */
  fields: GridField[];
}

export interface GridCell extends Partial<QualifiedCi>, Pick<Run['pairs'], 'method'> {
  address: RunAddress;
  samples: number;
  usable: number;
  cutOff: number;
  /** The answers that Waver ended for their length. */
  runaways: number;
  /** The share of the checked answers that were right. */
  correct?: number;
  /** The number of answers that missed the expected one. */
  wrong: number;
  /** The commonest first. */
  answers: GridAnswer[];
  /** The number of usable samples that `answers` leaves out. */
  others: number;
  /** Why the first unusable sample was so or, if there is none, why pairs were left unscored. */
  error?: string;
  /** It is absent unless the prompt has rewordings. */
  wording?: WordingVerdict;
  seriesId?: string;
  episode?: number;
  ghostStreak?: number;
}

/** A cell as the worker holds it. */
export interface WholeCell extends Omit<GridCell, 'answers'> {
  /** The text that a search looks through. */
  searched: string;
  /** What tells its prompt from the others, where they share a series. */
  promptKey?: string;
  /** Reading answers is slow, so it waits until the cell is on a page. */
  readAnswers: () => GridAnswer[];
}

function fieldsOf(data: Json, name: string = ''): [string, string][] {
  if (!isJsonMap(data) || Object.keys(data).length === 0)
    return name ? [[name, typeof data === 'string' && data ? data : JSON.stringify(data)]] : [];
  return Object.entries(data).flatMap(([key, value]) =>
    fieldsOf(value, name ? `${name}.${key}` : key),
  );
}

interface Outline extends Pick<GridAnswer, 'text' | 'kind'> {
  values: Map<string, string>;
}

function outlineOf(answer: string, prompt: string): Outline {
  const content = contentOf(answer, prompt);
  if (content.kind === 'calls') {
    const { calls } = content;
    const values = calls.flatMap((call, index) => {
      const name = calls.length > 1 ? String(index + 1) : '';
      return fieldsOf(call.arguments, isJsonMap(call.arguments) ? name : name || 'arguments');
    });
    const text = calls.map(({ name }) => name).join(', ');
    return { kind: 'calls', text, values: new Map(values) };
  }
  const values = new Map(content.kind === 'json' ? fieldsOf(content.data) : []);
  const kind = content.kind === 'sentences' ? 'text' : 'code';
  return { kind, text: values.size > 0 ? '' : answer, values };
}

/**
 * A cell has room for a few fields, so those that were expected or that tell its answers apart come
 * first. Free text comes last, and is not marked for varying, since it nearly always does.
 */
function shownFields(
  { values }: Outline,
  all: readonly Outline[],
  expected: Expected | undefined,
): GridField[] {
  const wanted = new Set(isJsonMap(expected) ? fieldsOf(expected).map(([name]) => name) : []);
  const fields = [...values].map(([name, value]) => {
    const isFreeText = value.length > LONGEST.label;
    const varies = all.some((other) => other.values.size > 0 && other.values.get(name) !== value);
    const rank = (isFreeText ? 2 : 0) + (varies || wanted.has(name) ? 0 : 1);
    return { name, value, varies: varies && !isFreeText, rank };
  });
  return fields
    .sort((a, b) => a.rank - b.rank)
    .slice(0, FIELDS_SHOWN)
    .map(({ name, value, varies }) => ({
      name: shorten(name, LONGEST.value),
      value: shorten(value, LONGEST.value),
      varies,
    }));
}

type Scored = Pick<Run, 'settings' | 'samples' | 'pairs'>;

type Counted = Pick<GridAnswer, 'count' | 'right'> & { answer: string };

function hiddenGist(answer: string, { prompt, fields }: Run['settings']): string | undefined {
  if (answer.length <= LONGEST.inView) return undefined;
  const gist = gistOf(answer, prompt, fields);
  return gist.endsWith('…') || shorten(answer, LONGEST.inView).startsWith(gist) ? undefined : gist;
}

function shownAnswers(counted: Counted[], settings: Run['settings']): GridAnswer[] {
  const outlines = counted.map(({ answer }) => outlineOf(answer, settings.prompt));
  return counted.map(({ answer, count, right }, index) => {
    const outline = outlines[index]!;
    return {
      count,
      right,
      kind: outline.kind,
      text: shorten(outline.text, LONGEST.text),
      gist: outline.kind === 'text' ? hiddenGist(answer, settings) : undefined,
      fields: shownFields(outline, outlines, settings.expected),
    };
  });
}

/** Counts the answers that agree. A right and a wrong answer never count as one. */
function tally(run: Scored): Counted[] {
  const answers = usableAnswers(run.samples);
  const { expected, prompt, fields } = run.settings;
  const checks =
    expected === undefined ? [] : checkExpected(answers, expected, prompt, fields, run.settings);
  const counted = new Map<string, Counted>();
  const groupOfText = new Map<string, number>();
  for (const [group, members] of groupAnswers(run.pairs, answers.length).entries()) {
    for (const member of members) {
      const answer = answers[member]!;
      const right = checks[member]?.right;
      // Identical texts belong together even where their pair was never scored.
      if (!groupOfText.has(answer)) groupOfText.set(answer, group);
      const key = `${groupOfText.get(answer)} ${right}`;
      const entry = counted.get(key) ?? { answer, right, count: 0 };
      entry.count++;
      counted.set(key, entry);
    }
  }
  return [...counted.values()].sort((a, b) => b.count - a.count);
}

/** Pass `wording` if it is known, since working it out takes many shuffles. */
export function gridCell(
  run: Scored,
  address: RunAddress,
  wording: WordingVerdict | undefined = wordingEffect(run)?.verdict,
): WholeCell {
  const { samples, pairs, settings } = run;
  const groups = tally(run);
  const shown = groups.slice(0, ANSWERS_SHOWN);
  let answers: GridAnswer[] | undefined;
  const countOf = (some: typeof groups): number => some.reduce((sum, { count }) => sum + count, 0);
  const checked = countOf(groups.filter(({ right }) => right !== undefined));
  const wrong = countOf(groups.filter(({ right }) => right === false));
  const { ci } = measureRun(run);
  const error =
    samples.find(({ status, error }) => status !== 'usable' && error)?.error ?? pairs.problem;
  return {
    address,
    ...('seriesId' in address && address),
    ci,
    ...(ci !== undefined && pairSharesOf(pairs)),
    method: pairs.method,
    samples: samples.length,
    usable: countOf(groups),
    cutOff: samples.filter(({ cutOff }) => cutOff).length,
    runaways: samples.filter(({ runaway }) => runaway).length,
    correct: checked === 0 || isMostlyUnusable(samples) ? undefined : (checked - wrong) / checked,
    wrong,
    readAnswers: () => (answers ??= shownAnswers(shown, settings)),
    others: countOf(groups.slice(ANSWERS_SHOWN)),
    error: error && shorten(error, LONGEST.error),
    wording,
    searched: [...new Set([...usableAnswers(samples), error ?? ''])].join('\n'),
  };
}
