import { isShareName } from '../../episodes/shares';
import { CORRECT, FIELDS } from '../../episodes/fields';
import { METRIC_WORDS } from '../../episodes/words';
import { OWN_KINDS } from '../format-names';
import { isPercentage } from '../cells/numbers';
import type { TableLayout } from './layout';

const FIELD_OF_LABEL = new Map<string, string>([
  ['Run', 'episode'],
  ...Object.values(FIELDS).flatMap(({ label, term, short }) => [
    [label, short] as const,
    [term, short] as const,
  ]),
  ...Object.entries(METRIC_WORDS).map(([name, word]) => [`${word} (${name})`, name] as const),
]);

/**
 * Waver's own table of episodes, copied from the screen. Its headings are labels such as
 * “Trend (EMA)”, which are not the names of fields, and its shares are shown as percentages.
 */
export const episodeTable: TableLayout = {
  label: OWN_KINDS.episodeTable,
  fits: (headings, text) =>
    text !== undefined &&
    /^(Episode|Run|Series)$/.test(headings[0]!) &&
    headings.includes('State') &&
    headings.some((label) => ['ci', 'fault'].includes(FIELD_OF_LABEL.get(label) ?? '')),
  open(headings, { episodes }) {
    const names = headings.map((label) => FIELD_OF_LABEL.get(label) ?? label);
    const write = episodes.writerFor(names);
    return (cells) =>
      write(
        cells.map((cell, index) => {
          const name = names[index] ?? '';
          const isShare = (isShareName(name) || name === CORRECT) && isPercentage(cell);
          return isShare ? Number(`${parseFloat(String(cell))}e-2`) : cell;
        }),
      );
  },
};
