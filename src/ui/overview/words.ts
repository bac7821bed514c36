import {
  ArrowRightLeft,
  BellRing,
  CircleCheck,
  CircleDashed,
  CircleX,
  Clock,
  EyeOff,
  Ghost,
  OctagonPause,
  Pause,
  Unplug,
  Waves,
  type LucideIcon,
} from 'lucide-react';
import { plainWord, WORDS } from '../../core/episodes/words';
import { HEALTHS, type Health, type MonitorState } from '../../core/overview/health';
import { nameParts } from '../../core/probes/name-parts';
import { DAY_MS } from '../../core/time';
import { formatCount, formatList, plural, shorten } from '../../core/text';
import type { BlindSpot, Hearing } from '../../workspace/overview';
import type { Tone } from '../kit/Badge';
import { href } from '../shell/address';
import { listOf } from '../timeline/inbox/names';

export const STATES: Record<MonitorState, { label: string; tone: Tone; icon: LucideIcon }> = {
  stopped: { label: 'Stopped', tone: 'critical', icon: OctagonPause },
  failing: { label: plainWord(WORDS.fault), tone: 'critical', icon: Unplug },
  changed: { label: 'Changed', tone: 'warn', icon: ArrowRightLeft },
  wrong: { label: 'Wrong answers', tone: 'critical', icon: CircleX },
  suspect: { label: plainWord(WORDS.suspect), tone: 'warn', icon: Ghost },
  unsteady: { label: 'Disagreeing', tone: 'warn', icon: Waves },
  mixed: { label: 'Mixed replies', tone: 'warn', icon: Waves },
  firing: { label: 'Rule firing', tone: 'warn', icon: BellRing },
  overdue: { label: 'Overdue', tone: 'neutral', icon: Clock },
  paused: { label: 'Paused', tone: 'neutral', icon: Pause },
  waiting: { label: 'Not run yet', tone: 'neutral', icon: CircleDashed },
  unusual: { label: 'Unusual run', tone: 'neutral', icon: CircleDashed },
  unassessed: { label: 'Not assessed', tone: 'neutral', icon: CircleDashed },
  blind: { label: plainWord(WORDS.blind), tone: 'neutral', icon: EyeOff },
  learning: { label: 'Learning', tone: 'neutral', icon: CircleDashed },
  steady: { label: WORDS.stable, tone: 'ok', icon: CircleCheck },
};

/** A result that nothing repeats is shown in green for this long. */
export const RECENT_MS = DAY_MS;

const TALLIED: Record<Health, string> = {
  failing: 'without a verdict',
  changed: 'changed',
  wrong: 'with wrong answers',
  suspect: 'possibly wrong',
  unsteady: 'disagreeing',
  unassessed: 'not assessed',
  steady: 'stable',
};

/** Counts results by kind, the worst first: "2 disagreeing, 6 stable". */
export function tallyInWords(healths: readonly Health[]): string {
  return HEALTHS.flatMap((health) => {
    const { length } = healths.filter((one) => one === health);
    return length > 0 ? `${formatCount(length)} ${TALLIED[health]}` : [];
  }).join(', ');
}

const AGES = [
  ['day', DAY_MS],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;
const OLDEST_AGE_MS = 30 * DAY_MS;

/** Returns nothing for a time that is better told by its date. */
export function agoInWords(time: number, now: number): string | undefined {
  const age = now - time;
  if (age > OLDEST_AGE_MS || age < -60_000) return undefined;
  const [unit, size] = AGES.find(([, ms]) => age >= ms) ?? [];
  return unit && size ? `${plural(Math.floor(age / size), unit)} ago` : 'just now';
}

const MONITORS = { label: 'Open monitors', to: href('probe', { tab: 'monitors' }) };
const RULES = { label: 'Open rules', to: href('rules') };
const CHANNELS = { label: 'Check the channels', to: href('settings') };

interface SpotWords {
  text: (names: string) => string;
  link?: { label: string; to: string };
}

/** A stopped monitor has a row of its own, with its reason. */
const BLIND_SPOTS: Record<Exclude<BlindSpot['kind'], 'stopped'>, SpotWords> = {
  undelivered: { text: (names) => `Notices to ${names} were not delivered.`, link: CHANNELS },
  'broken-channel': { text: (names) => `Nothing can be sent to ${names}.`, link: CHANNELS },
  'no-rule': { text: (names) => `No rule that is switched on judges ${names}.`, link: RULES },
  'no-change-rule': {
    text: (names) => `No rule that is switched on tells you when the answers of ${names} change.`,
    link: RULES,
  },
  snoozed: { text: (names) => `Snoozed, so nothing is sent: ${names}.`, link: RULES },
  spent: {
    text: (names) => `Fired as often as allowed, and will not again: ${names}.`,
    link: RULES,
  },
  blind: { text: (names) => `${plainWord(WORDS.blind)}: ${names}.`, link: RULES },
  paused: { text: (names) => `Paused: ${names}.`, link: MONITORS },
  overdue: { text: (names) => `Not checked lately: ${names}.`, link: MONITORS },
  unassessed: {
    text: (names) => `A change could go unseen in ${names}, whose last run was not fully assessed.`,
    link: MONITORS,
  },
  learning: { text: (names) => `Still learning what is usual: ${names}.` },
  'no-channel': {
    text: (names) => `No channel is told of a change in ${names}.`,
    link: { ...CHANNELS, label: 'Add a channel' },
  },
};

/** Words each blind spot, the gravest first. */
export function blindSpotsInWords({
  blindSpots,
}: Hearing): (Omit<SpotWords, 'text'> & { text: string })[] {
  return Object.entries(BLIND_SPOTS).flatMap(([kind, { text, link }]) => {
    const spot = blindSpots.find((one) => one.kind === kind);
    if (!spot) return [];
    const names = listOf(spot.names.map((name) => `“${shorten(nameParts(name).title, 48)}”`));
    return { link, text: [text(names), spot.cause].filter(Boolean).join(' ') };
  });
}

/** Answers "will I hear when that changes?". */
export function hearingInWords({ monitors, watched, channels, blindSpots }: Hearing): string {
  if (monitors + watched === 0) return 'Nothing is watching, so you will not hear of a change.';
  if (blindSpots.some(({ kind }) => kind !== 'no-channel')) return 'You may not hear of a change.';
  if (blindSpots.length > 0)
    return `You will hear of ${channels.length > 0 ? 'some changes' : 'a change'} only inside Waver.`;
  const when =
    monitors > 0 ? 'while Waver is open in a tab' : 'when you add episodes that make a rule fire';
  return `You will hear of a change on ${formatList(channels)}, ${when}.`;
}
