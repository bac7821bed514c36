import { z } from 'zod';
import type { Notice } from '../../core/alerts/notice';
import type { OpenEvent } from '../../core/alerts/series-events';
import { missingColumn, type Episodes } from '../../core/episodes/columns';
import { TIME } from '../../core/episodes/fields';
import type { Carry } from '../../core/episodes/from-scores';
import type { RecordedLearning } from '../../core/formats/scoring/recorded-changes';
import { groupBy } from '../../core/group-by';
import type { RuleState, Stretch } from '../../core/rules/engine/replay';
import { noticeSchema, openEventSchema } from '../../io/storage/records/notices';
import { recordedLearningSchema } from '../../io/storage/records/recorded';
import { ruleStateSchema } from '../../io/storage/records/rules';
import { Failure } from '../terminal';

const FORMAT = 'waver-state';
const VERSION = 1;

/** The last episodes of a series, which one run keeps for the next. Every one has a time. */
export interface KeptSeries extends Stretch {
  carry: Carry;
  /** The state of each rule on this series, by the rule's name. */
  rules: ReadonlyMap<string, RuleState>;
  /** The unit of each metric that has one. Later inputs are converted to it. */
  units?: [string, string][];
  event?: OpenEvent;
  /** What change detection has learnt, if the series has recorded answers. */
  learning?: RecordedLearning;
  /** How many recorded answers without times the last input held, and their digest. */
  untimed?: { rows: number; digest: string };
  /** The episode after which --max-age found the series silent, for as long as it is. */
  silentAfter?: number;
  /** The prompts of the episodes at which the open firings began, if the series has any. */
  firedOn?: { episode: number; prompt: string }[];
}

export interface Queue {
  /** The notices that have not been delivered yet, oldest first. */
  outbox: Notice[];
  /** The id of the first notice in the outbox, if the receiver has refused it. */
  refusedId?: string;
  /** The latest notices that will not be tried again, for a person to read. */
  givenUp: Notice[];
}

/** What one run leaves for the next. */
export interface State extends Queue {
  series: ReadonlyMap<string, KeptSeries>;
}

const headSchema = z.object({ format: z.literal(FORMAT), version: z.int().positive() });

// The file holds lists rather than objects by name, since a name may even be `__proto__`.
const seriesSchema = z
  .object({
    name: z.string(),
    offset: z.int().nonnegative(),
    times: z.array(z.number()).min(1),
    columns: z.array(z.object({ name: z.string(), values: z.array(z.number().nullable()) })),
    carry: z.object({ ema: z.number().optional(), ghostStreak: z.number() }),
    rules: z.array(z.object({ name: z.string(), state: ruleStateSchema })),
    units: z.array(z.tuple([z.string(), z.string()])).optional(),
    event: openEventSchema.optional(),
    learning: recordedLearningSchema.optional(),
    untimed: z.object({ rows: z.int().positive(), digest: z.string() }).optional(),
    silentAfter: z.int().positive().optional(),
    firedOn: z.array(z.object({ episode: z.int().positive(), prompt: z.string() })).optional(),
  })
  .refine(
    ({ offset, times, columns, rules }) =>
      columns.every(({ values }) => values.length === times.length) &&
      rules.every(({ state }) => state.seen === offset + times.length),
  );

const fileSchema = headSchema.extend({
  series: z.array(seriesSchema),
  outbox: z.array(noticeSchema),
  refusedId: z.string().optional(),
  givenUp: z.array(noticeSchema).optional(),
});

type StoredSeries = z.infer<typeof seriesSchema>;

function episodesOf(times: number[], columns: StoredSeries['columns']): Episodes {
  const { length } = times;
  const episodes: Episodes = { length, columns: new Map([[TIME, Float64Array.from(times)]]) };
  for (const { name, values } of columns) {
    const column = missingColumn(name, length);
    column.set(values.map((value) => value ?? NaN));
    episodes.columns.set(name, column);
  }
  return episodes;
}

export function parseState(text: string, path: string): State {
  const refuse = (cause: string, remedy = 'Restore it, or delete it to start afresh.'): never => {
    throw new Failure(`The state file ${path} ${cause}, and was left as it is. ${remedy}`);
  };
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    refuse(text.trim() ? 'is not valid JSON' : 'is empty');
  }
  const { version } =
    headSchema.safeParse(json).data ??
    refuse('was not written by waver check', 'Give --state a path of its own.');
  if (version > VERSION) refuse(`is from a newer Waver (format ${version})`, 'Upgrade Waver.');
  const file = fileSchema.safeParse(json);
  if (!file.success) return refuse(`is damaged at ${file.error.issues[0]!.path.join('.')}`);
  // An older Waver may have kept a name in both of its Unicode spellings. The later series goes on.
  const lastTime = ({ times }: StoredSeries): number => times.at(-1)!;
  const spellings = groupBy(file.data.series, ({ name }) => name.normalize()).values();
  const latest = [...spellings].map((twins) => twins.sort((a, b) => lastTime(b) - lastTime(a))[0]!);
  const series = latest.map(({ name, times, columns, rules, ...plain }): [string, KeptSeries] => [
    name.normalize(),
    {
      ...plain,
      episodes: episodesOf(times, columns),
      rules: new Map(rules.map((rule) => [rule.name, rule.state])),
    },
  ]);
  const { outbox, refusedId, givenUp = [] } = file.data;
  return { series: new Map(series), outbox, refusedId, givenUp };
}

export function stateAsText({ series, outbox, refusedId, givenUp }: State): string {
  const file: z.infer<typeof fileSchema> = {
    format: FORMAT,
    version: VERSION,
    series: [...series].map(([name, { episodes, offset, carry, rules, ...kept }]) => ({
      name,
      offset,
      times: [...episodes.columns.get(TIME)!],
      // JSON writes a missing value, NaN, as null.
      columns: [...episodes.columns]
        .filter(([name]) => name !== TIME)
        .map(([name, values]) => ({ name, values: [...values] })),
      carry,
      rules: [...rules].map(([name, state]) => ({ name, state })),
      units: kept.units,
      event: kept.event,
      silentAfter: kept.silentAfter,
      firedOn: kept.firedOn,
      untimed: kept.untimed,
      learning: kept.learning,
    })),
    outbox,
    refusedId,
    givenUp: givenUp.length > 0 ? givenUp : undefined,
  };
  return `${JSON.stringify(file)}\n`;
}
