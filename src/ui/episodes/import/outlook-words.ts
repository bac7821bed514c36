/** Puts into words what an import would do to one series. */
import { METHODS } from '../../../core/agreement/methods';
import type { Period } from '../../../core/episodes/joining';
import { formatCount, formatSome, plural } from '../../../core/text';
import type { Outlook } from '../../../workspace/series';
import { formatLabelledTime, formatTime } from '../../kit/time';

const NAMES_LISTED = 3;

export interface Caution {
  tone: 'neutral' | 'warn' | 'critical';
  text: string;
}

function describePeriod({ first, last }: Period): string {
  const end = formatTime(last, 'minute');
  const start = formatLabelledTime(first, 'minute');
  return end.startsWith(start) ? end : `${start} to ${end}`;
}

export function describeIncoming({ length, period, files }: Outlook['incoming'][number]): string {
  return [
    plural(length, 'episode'),
    period ? describePeriod(period) : 'no times',
    ...(files.length > 0 ? [formatSome(files, NAMES_LISTED)] : []),
  ].join(' · ');
}

export function describeFate({ name, stored }: Outlook): string {
  if (!stored) return `Becomes the new series “${name}”.`;
  const episodes = plural(stored.length, 'episode');
  return stored.isMerged
    ? `Merged by time with the ${episodes} of “${name}”, which renumbers the later ones.`
    : `Appended to “${name}”, after its ${episodes}.`;
}

/** Sums up a whole import in a few words. */
export function describeFates(outlooks: readonly Outlook[]): string {
  const stored = outlooks.filter((one) => one.stored);
  const made = plural(outlooks.length - stored.length, 'new series', 'new series');
  if (stored.length === 0) return `Makes ${made}`;
  const reached =
    stored.length === 1 ? `“${stored[0]!.name}”` : plural(stored.length, 'series', 'series');
  return `Adds to ${reached}${stored.length < outlooks.length ? `, and makes ${made}` : ''}`;
}

function describeStrangers({ name, stored, strangers }: Outlook): string {
  const names = formatSome(
    strangers.map((one) => `“${one}”`),
    NAMES_LISTED,
  );
  return `Episodes of ${names} would join ${stored ? '' : 'others in '}“${name}”${stored ? ', which has not gone by that name' : ''}. If they are another model’s, give them a series of their own.`;
}

function describeBlanks({ name, stored, filling, hasTimes }: Outlook): Caution | undefined {
  const { count, choice } = filling;
  if (stored && !stored.hasTimeAxis && hasTimes) {
    const text = `“${name}” has no time axis, so it stays charted by episode number. These times are kept. A new series would be charted by them.`;
    return { tone: 'neutral', text };
  }
  if (!choice) return undefined;
  const lack = `${plural(count, 'episode has', 'episodes have')} no time`;
  if (choice === 'leave')
    return { tone: 'warn', text: `${lack}, so “${name}” will have no time axis.` };
  const subject = count === 1 ? 'It' : 'Each';
  if (hasTimes) {
    const text = `${lack}. ${subject} takes the time of the episode before it, or else the first time in its file, which keeps the time axis.`;
    return { tone: 'warn', text };
  }
  const given = stored?.isWatched ? 'the time of this import' : `the last time of “${name}”`;
  const text = `${lack}. ${subject} takes ${given}, which keeps the time axis. For other times, give a start and a step under “More ways to read it”.`;
  return { tone: 'warn', text };
}

function describeRepeats(count: number, of: string): string {
  const verb = count === 1 ? 'episode repeats one' : 'episodes repeat ones';
  return `${formatCount(count)} ${verb} ${of}. Duplicates are kept, and count twice.`;
}

function describeUnits({ name, unitChanges }: Outlook): Caution[] {
  const [converted, mixed] = [true, false].map((wanted) =>
    unitChanges.filter(({ isConverted }) => isConverted === wanted),
  );
  const inUnit = (unit?: string): string => (unit ? `in ${unit}` : 'without a unit');
  const conversions = converted!.map(({ column, from, to }) => `${column} from ${from} to ${to}`);
  const mixtures = mixed!.map(
    ({ column, from, to }) => `${column} ${inUnit(from)}, where “${name}” has it ${inUnit(to)}`,
  );
  const cautions: Caution[] = [];
  if (mixtures.length > 0) {
    const text = `The input has ${formatSome(mixtures, NAMES_LISTED)}. The numbers are kept as they are, so they may be on two scales.`;
    cautions.push({ tone: 'warn', text });
  }
  if (conversions.length > 0) {
    const text = `To keep one scale, Waver converts ${formatSome(conversions, NAMES_LISTED)}.`;
    cautions.push({ tone: 'neutral', text });
  }
  return cautions;
}

/** The gravest comes first. */
export function cautionsOf(outlook: Outlook): Caution[] {
  const { name, stored, strangers, filesOverlap, repeatedInFiles } = outlook;
  const cautions: Caution[] = [];
  const warn = (text: string): number => cautions.push({ tone: 'warn', text });
  if (stored?.isMerged && stored.isWatched) {
    const text = `“${name}” is watched, so new episodes must come after its last one. Choose another series, or stop watching it.`;
    cautions.push({ tone: 'critical', text });
  }
  if (strangers.length > 0) warn(describeStrangers(outlook));
  if (stored?.methods) {
    const [before, now] = [stored.methods.stored, stored.methods.added].map(
      (id) => METHODS[id].label,
    );
    warn(
      `“${name}” was last scored by “${before}”, and these answers by “${now}”. Their CIs are not comparable.`,
    );
  }
  if (stored?.duplicates) warn(describeRepeats(stored.duplicates, `that “${name}” already has`));
  if (stored?.isMerged && stored.overlap > stored.duplicates)
    warn(`“${name}” already has ${plural(stored.overlap, 'episode')} in this period.`);
  if (repeatedInFiles > 0) warn(describeRepeats(repeatedInFiles, 'in another of the files'));
  else if (filesOverlap) warn('The files overlap in time, so their episodes are interleaved.');
  const blanks = describeBlanks(outlook);
  return [...cautions, ...describeUnits(outlook), ...(blanks ? [blanks] : [])];
}
