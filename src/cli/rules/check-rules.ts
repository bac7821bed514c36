import { EMPTY_INPUT } from '../../core/formats/refusal';
import type { ReadSeries } from '../../core/formats/types';
import type { Units } from '../../core/formats/unit-conversion';
import { advance, initialState } from '../../core/rules/engine/advance';
import { compileRule, covers, type CompiledRule } from '../../core/rules/rule';
import { seasonalCallsIn } from '../../core/rules/short-history';
import { plural } from '../../core/text';
import type { Target } from '../../core/alerts/webhook-target';
import { withChanges, type ChangeNews } from './changes';
import { deliver, webhookOf } from './deliver';
import { inSentence, readInput, type InputFlags } from '../input';
import { checksAge, expectFields, expectRulesToApply } from '../nothing-to-check';
import { promptsOf } from '../prompts';
import { readRules, rulesFor, type RuledSeries } from './input';
import { checkAge, warnOfAges, type AgeLimit } from './max-age';
import { reportOn, type SeriesReport } from './report';
import { warnAbout } from './warnings';
import { warnOfNewName } from '../series-name';
import { withStateFile } from '../state/file';
import type { KeptSeries, Queue } from '../state/format';
import { withInput } from '../state/series';
import { step } from '../state/step';
import { Failure, warn, type Terminal } from '../terminal';
import { settingsOf, type ThresholdFlags } from '../thresholds';

export interface RulesFlags extends InputFlags, ThresholdFlags {
  rules?: string;
  state?: string;
  webhook?: string;
  acceptChanges?: boolean;
  /** The age in milliseconds that the last episode may have. */
  maxAge?: number;
  retired?: string[];
}

interface RulesInput {
  input: ReadSeries[];
  units: Units;
  /** Compiles the rules, once they are checked against the series that they are to run on. */
  rulesOn?: (series: RuledSeries[]) => CompiledRule[];
  ageLimit?: AgeLimit;
  hasAgeCheck: boolean;
  /** Whether a rule has `ago` or `usual`, which may need more history than a state has kept. */
  looksBack: boolean;
  terminal: Terminal;
}

interface RulesResult {
  reports: SeriesReport[];
  deliveryFailed?: boolean;
}

async function runAlone({ rulesOn, ageLimit, terminal, ...job }: RulesInput): Promise<RulesResult> {
  const input: (ReadSeries & ChangeNews)[] = rulesOn
    ? await withChanges(job.input, terminal)
    : job.input;
  const ruled = input.map((each) => ({ ...each, hasAnswers: Boolean(each.answers) }));
  const rules = rulesOn?.(ruled) ?? [];
  if (rulesOn && !job.hasAgeCheck) expectRulesToApply(ruled, rules, false);
  const stretches = new Map(input.map(({ name, episodes }) => [name, { episodes, offset: 0 }]));
  const reports = input.map((series) => {
    const { name, episodes } = series;
    const frame = { episodes, offset: 0, others: stretches };
    const replays = rules
      .filter((rule) => covers(rule, name))
      .map((rule) => {
        const outcome = advance(rule, initialState(), frame);
        warnAbout(rule, name, frame, outcome, terminal);
        return { rule, ...outcome };
      });
    const promptAt = promptsOf(series.answers?.rows);
    return checkAge(
      reportOn(name, frame, episodes.length, replays, series, promptAt),
      frame,
      ageLimit,
    ).report;
  });
  return { reports };
}

function runWithState(
  { input, units, rulesOn, ageLimit, hasAgeCheck, looksBack, terminal }: RulesInput,
  path: string,
  webhook: Target | undefined,
  { emaWeight, acceptChanges = false, series: givenName }: RulesFlags,
): Promise<RulesResult> {
  return withStateFile(path, async (before, save) => {
    const kept = before?.series ?? new Map<string, KeptSeries>();
    if (input.length + kept.size === 0)
      throw new Failure(`${EMPTY_INPUT}, and ${path} knows of no series yet.`);
    // A run without the rules would take in episodes that they then never judge.
    if (!rulesOn && [...kept.values()].some(({ rules }) => rules.size > 0))
      throw new Failure(`${path} holds the state of rules. Give --rules too, or another --state.`);
    warnOfNewName(givenName, kept, path, terminal);
    const joined = await withInput(kept, input, {
      now: Date.now(),
      emaWeight,
      units,
      restoresHistory: looksBack,
      followsChanges: Boolean(rulesOn),
      acceptsChanges: acceptChanges,
      terminal,
    });
    if (acceptChanges && ![...joined.values()].some(({ news }) => news.accepted))
      warn(terminal, 'No answers have changed, so --accept-changes had nothing to accept.');
    const ruled = [...joined].map(([name, each]) => ({
      ...each,
      name,
      hasAnswers: Boolean(each.learning),
    }));
    const rules = rulesOn?.(ruled) ?? [];
    // In a later run, missing values are a gap, of which the rules give notice by going blind.
    if (rulesOn && !hasAgeCheck && kept.size === 0) expectRulesToApply(ruled, rules, true);
    const inInput = new Set(input.map(({ name }) => name));
    const isChat = webhook !== undefined && webhook.kind !== 'webhook';
    const run = { before: before?.series, joined, inInput, rules, ageLimit, isChat };
    const { series, reports, notices } = step(run, terminal);
    // Without a webhook, notices are only printed. Queued, they would flood a webhook added later.
    const outbox = [...(before?.outbox ?? []), ...(webhook ? notices : [])];
    const queue = { outbox, refusedId: before?.refusedId, givenUp: before?.givenUp ?? [] };
    // The state is saved before anything is sent, so that a crash cannot lose a notice.
    await save({ series, ...queue });
    if (webhook) {
      const keep = (left: Queue) => save({ series, ...left });
      return { reports, deliveryFailed: !(await deliver(webhook, queue, keep, terminal)) };
    }
    if (outbox.length > 0)
      warn(terminal, `${path} holds ${plural(outbox.length, 'notice')} for a run with --webhook.`);
    return { reports };
  });
}

/** Reads the input, and runs on it the rules and --max-age, as far as the flags ask for them. */
export async function runRules(
  file: string,
  flags: RulesFlags,
  terminal: Terminal,
): Promise<RulesResult & { input: ReadSeries[]; format: string }> {
  const { rules: rulesPath, state: path, maxAge } = flags;
  const retired = (flags.retired ?? []).map((name) => name.normalize());
  if (path === '' || path === '-') throw new Failure('--state needs the path of a file.');
  const webhook = flags.webhook === undefined ? undefined : webhookOf(flags.webhook);
  const written = rulesPath === undefined ? undefined : await readRules(rulesPath);
  const mayBeEmpty = path !== undefined && (maxAge !== undefined || flags.acceptChanges);
  const {
    format,
    series: input,
    units = new Map(),
  } = await readInput(file, flags, terminal, mayBeEmpty);
  const ageLimit = maxAge === undefined ? undefined : { ms: maxAge, now: Date.now(), retired };
  if (ageLimit) warnOfAges(input, ageLimit, path !== undefined, terminal);
  // A run that checks how old the series are has something to check, whatever else it lacks.
  const hasAgeCheck = checksAge(input, ageLimit, path !== undefined);
  if (!written && !hasAgeCheck) expectFields(input, settingsOf(flags), inSentence(format));
  const job: RulesInput = {
    input,
    units,
    rulesOn: written && ((series) => rulesFor(series, written, rulesPath!, terminal)),
    ageLimit,
    hasAgeCheck,
    looksBack: (written ?? []).some(
      (rule) => rule.enabled !== false && seasonalCallsIn(compileRule(rule)).length > 0,
    ),
    terminal,
  };
  const running = path === undefined ? runAlone(job) : runWithState(job, path, webhook, flags);
  return { input, format, ...(await running) };
}
