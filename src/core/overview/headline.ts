/** Answers "can I trust these answers?" in one sentence that claims no more than was checked. */
import { formatCount, plural, shorten } from '../text';
import { isAmiss, type Health, type MonitorState } from './health';

const LONGEST_NAME = 60;
const ANY_OF = new Intl.ListFormat('en-GB', { type: 'disjunction' });

export interface Headline {
  tone: 'critical' | 'warn' | 'neutral' | 'ok';
  text: string;
}

export interface HeadlineFacts {
  /** What is wrong now, the most pressing first. One without a rule is a change of answers. */
  findings: readonly { subject: string; rule?: string; isCritical: boolean }[];
  monitors: readonly { subject: string; state: MonitorState }[];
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
};

const OF_THE_UNCHECKED: Partial<Record<MonitorState, [one: string, many: string]>> = {
  overdue: ['is overdue', 'are overdue'],
  paused: ['is paused', 'are paused'],
  waiting: ['has not run yet', 'have not run yet'],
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

function ofWhatIsWrong({ findings, monitors }: HeadlineFacts): Headline | undefined {
  const amiss = monitors.filter(({ state }) => isAmiss(state));
  const isDown = amiss.some(({ state }) => state === 'stopped' || state === 'failing');
  const tone = isDown || findings.some(({ isCritical }) => isCritical) ? 'critical' : 'warn';
  const [first] = findings;
  if (first) {
    const subject = short(first.subject);
    const lead =
      first.rule === undefined
        ? OF_A_MONITOR.changed!(subject)
        : `“${short(first.rule)}” is firing on ${subject}`;
    const others = findings.length - 1;
    const rest = `, and ${plural(others, 'more thing needs', 'more things need')} attention`;
    return { tone, text: others > 0 ? lead + rest : lead };
  }
  if (amiss.length === 0) return undefined;
  const text = amiss.length === 1 && OF_A_MONITOR[amiss[0]!.state]?.(short(amiss[0]!.subject));
  const verb = amiss.length === 1 ? 'needs' : 'need';
  return {
    tone,
    text: text || `${share(amiss.length, monitors.length, 'monitor')} ${verb} attention`,
  };
}

function ofMonitors({ monitors, prompts, imported, hasBlindSpots }: HeadlineFacts): Headline {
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
  const text = 'The monitored answers are holding steady';
  const others = countAmiss([...prompts, ...imported]);
  if (others > 0)
    return {
      tone: 'neutral',
      text: `${text}, but ${plural(others, 'other result needs', 'other results need')} a look`,
    };
  return { tone: hasBlindSpots ? 'neutral' : 'ok', text };
}

/** Nothing here is green, since a result that nobody repeats says nothing about now. */
function ofLastResults({ prompts, imported, watched }: HeadlineFacts): Headline {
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
  return facts.monitors.length > 0 ? ofMonitors(facts) : ofLastResults(facts);
}
