/** Answers "can I trust these answers?" in one sentence that claims no more than was checked. */
import type { Decision } from '../comparison/types';
import { formatCount, plural, shorten } from '../text';
import { isAmiss, type Health, type MonitorState } from './health';

const LONGEST_NAME = 60;
const ANY_OF = new Intl.ListFormat('en-GB', { type: 'disjunction' });

export interface Headline {
  tone: 'critical' | 'warn' | 'neutral' | 'ok';
  text: string;
}

interface FindingFacts {
  subject: string;
  /** A finding without a rule is a change of answers or, on a canary, of the model. */
  rule?: string;
  isCanary?: boolean;
  isCritical: boolean;
  /** Whether the user has marked all its firings as noise, or its series as a test. */
  isNoise?: boolean;
}

interface VerdictFacts {
  suite: string;
  /** The decision is absent until the comparison has been made. */
  decision?: Decision;
  /** The two columns that were compared. Without them a run was compared with the one before. */
  columns?: { before: string; after: string };
  isMonitored: boolean;
}

export interface HeadlineFacts {
  /** What is wrong now, the most pressing first. */
  findings: readonly FindingFacts[];
  /** The monitors whose state no finding tells already, with the last result of each prompt. */
  monitors: readonly { subject: string; state: MonitorState; prompts?: readonly Health[] }[];
  /** The comparisons of the latest suite runs. */
  verdicts: readonly VerdictFacts[];
  /** The last results of the prompts that were run by hand, alone or in a suite. */
  prompts: readonly Health[];
  /** The last episodes of the imported series that measure disagreement. */
  imported: readonly Health[];
  /** The number of imported series that the rules judge. */
  watched: number;
  /** The number of items in the inbox that are not firing now. */
  missed: number;
  /** Whether anything could keep a change from being noticed or told. */
  hasBlindSpots: boolean;
}

const OF_A_MONITOR: Partial<Record<MonitorState, (subject: string) => string>> = {
  stopped: (subject) => `The monitor of ${subject} has stopped`,
  failing: (subject) => `The last check of ${subject} failed`,
  changed: (subject) => `The answers of ${subject} have changed`,
  wrong: (subject) => `The last check of ${subject} got wrong answers`,
  suspect: (subject) => `The last answers of ${subject} may be wrong`,
  unsteady: (subject) => `The last answers of ${subject} disagree`,
  mixed: (subject) => `Some requests to ${subject} may be going to another model`,
};

const OF_THE_UNCHECKED: Partial<Record<MonitorState, [one: string, many: string]>> = {
  overdue: ['is overdue', 'are overdue'],
  paused: ['is paused', 'are paused'],
  waiting: ['has not run yet', 'have not run yet'],
  unusual: ['had an unusual run', 'had an unusual run'],
  unassessed: ['could not assess its answers', 'could not assess their answers'],
  blind: ['has a rule that cannot judge', 'have a rule that cannot judge'],
  learning: ['is still learning', 'are still learning'],
};

const short = (name: string): string => shorten(name, LONGEST_NAME);
const countAmiss = (healths: readonly Health[]): number => healths.filter(isAmiss).length;

function share(count: number, total: number, one: string, many?: string): string {
  return count === total
    ? plural(count, one, many)
    : `${formatCount(count)} of ${plural(total, one, many)}`;
}

/** Returns the verdicts that are bad news, the worst first. */
function badVerdicts({ verdicts }: HeadlineFacts): VerdictFacts[] {
  return ['worse', 'changed'].flatMap((bad) => verdicts.filter(({ decision }) => decision === bad));
}

function ofVerdict({ suite, decision, columns }: VerdictFacts): string {
  const name = `“${short(suite)}”`;
  const isWorse = decision === 'worse';
  if (!columns)
    return `The answers to ${name} have ${isWorse ? 'got worse' : 'changed'} since the run before`;
  const relation = isWorse ? 'is worse than' : 'answers differently from';
  return `${short(columns.after)} ${relation} ${short(columns.before)} on ${name}`;
}

function ofFinding({ subject, rule, isCanary }: FindingFacts): string {
  if (rule !== undefined) return `“${short(rule)}” is firing on ${short(subject)}`;
  return isCanary
    ? `The model behind ${short(subject)}, or its serving, has changed`
    : OF_A_MONITOR.changed!(short(subject));
}

function ofWhatIsWrong(facts: HeadlineFacts): Headline | undefined {
  const { monitors } = facts;
  const findings = facts.findings.filter(({ isNoise }) => !isNoise);
  const amiss = monitors.filter(({ state }) => isAmiss(state));
  const isDown = amiss.some(({ state }) => state === 'stopped' || state === 'failing');
  const tone = isDown || findings.some(({ isCritical }) => isCritical) ? 'critical' : 'warn';
  if (findings[0]) {
    const byHand = badVerdicts(facts).filter(({ isMonitored }) => !isMonitored);
    const others = findings.length - 1 + amiss.length + byHand.length;
    const rest = `, and ${plural(others, 'more thing needs', 'more things need')} attention`;
    return { tone, text: ofFinding(findings[0]) + (others > 0 ? rest : '') };
  }
  if (!amiss[0]) return undefined;
  const { state, subject, prompts = [] } = amiss[0];
  const lead = amiss.length === 1 && OF_A_MONITOR[state]?.(short(subject));
  const verb = amiss.length === 1 ? 'needs' : 'need';
  if (!lead)
    return { tone, text: `${share(amiss.length, monitors.length, 'monitor')} ${verb} attention` };
  // One prompt of a suite must not pass for all of them.
  const { length } = prompts.filter((health) => health === state);
  const isOfSome = length > 0 && length < prompts.length;
  return { tone, text: isOfSome ? `${lead} (${share(length, prompts.length, 'prompt')})` : lead };
}

function ofMonitors(facts: HeadlineFacts): Headline {
  const { monitors, verdicts, prompts, imported, hasBlindSpots } = facts;
  const unchecked = Object.entries(OF_THE_UNCHECKED).flatMap(([state, [one, many]]) => {
    const { length } = monitors.filter((monitor) => monitor.state === state);
    return length > 0 ? plural(length, `monitor ${one}`, `monitors ${many}`) : [];
  });
  if (unchecked.length > 0) {
    const steady = monitors.filter(({ state }) => state === 'steady').length;
    const lead =
      steady > 0 ? `${plural(steady, 'monitor is', 'monitors are')} steady, but` : 'Not known:';
    return { tone: 'neutral', text: `${lead} ${unchecked.join('; ')}` };
  }
  const bad = badVerdicts(facts);
  // Chance alone fails one comparison in twenty, so only the detector may call this a change.
  const doubted = bad.find(({ isMonitored, columns }) => isMonitored && !columns);
  if (doubted)
    return {
      tone: 'neutral',
      text: `The last run of “${short(doubted.suite)}” differs from the one before, but it is too soon to call a change`,
    };
  const text = 'The monitored answers are holding steady';
  const others = countAmiss([...prompts, ...imported]) || bad.length;
  if (others > 0)
    return {
      tone: 'neutral',
      text: `${text}, but ${plural(others, 'other result needs', 'other results need')} a look`,
    };
  const isChecked = !hasBlindSpots && verdicts.every(({ decision }) => decision);
  return { tone: isChecked ? 'ok' : 'neutral', text };
}

/** Nothing here is green, since a result that nobody repeats says nothing about now. */
function ofLastResults(facts: HeadlineFacts): Headline {
  const { prompts, imported, watched } = facts;
  const [verdict] = badVerdicts(facts);
  if (verdict) return { tone: 'warn', text: ofVerdict(verdict) };
  const ofPrompts = (count: number): string => share(count, prompts.length, 'prompt');
  if (countAmiss(prompts) > 0) {
    const kinds = {
      wrong: 'wrong',
      suspect: 'possibly wrong',
      unsteady: 'unsteady',
      changed: 'changed',
      failing: 'no usable',
    };
    const found = Object.entries(kinds).flatMap(([health, word]) =>
      prompts.includes(health as Health) ? word : [],
    );
    return {
      tone: 'warn',
      text: `${ofPrompts(countAmiss(prompts))} last got ${ANY_OF.format(found)} answers`,
    };
  }
  if (countAmiss(imported) > 0) {
    const series = share(
      countAmiss(imported),
      imported.length,
      'imported series',
      'imported series',
    );
    return { tone: 'warn', text: `${series} ended unsteady, wrong or in a fault` };
  }
  const unassessed = prompts.filter((health) => health === 'unassessed').length;
  if (unassessed > 0)
    return { tone: 'neutral', text: `The answers to ${ofPrompts(unassessed)} were not assessed` };
  if (prompts.length > 0)
    return {
      tone: 'neutral',
      text: `${ofPrompts(prompts.length)} got stable answers when last asked`,
    };
  if (watched > 0)
    return {
      tone: 'neutral',
      text: `No rule is firing on ${plural(watched, 'watched series', 'watched series')}`,
    };
  return { tone: 'neutral', text: 'No model is being checked' };
}

export function headlineOf(facts: HeadlineFacts): Headline {
  const wrong = ofWhatIsWrong(facts);
  if (wrong) return wrong;
  if (facts.missed > 0)
    return {
      tone: 'warn',
      text: `${plural(facts.missed, 'item is', 'items are')} waiting in the inbox`,
    };
  const rest = facts.monitors.length > 0 ? ofMonitors(facts) : ofLastResults(facts);
  const [noise] = facts.findings;
  return noise && rest.tone !== 'warn'
    ? { tone: 'neutral', text: `${ofFinding(noise)}, which you have set aside` }
    : rest;
}
