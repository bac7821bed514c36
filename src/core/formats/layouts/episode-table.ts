import { isShareName } from '../../episodes/shares';
import { CORRECT, FIELDS } from '../../episodes/fields';
import { OWN_KINDS } from '../format-names';
import { isPercentage } from '../cells/numbers';
import type { TableLayout } from './layout';

const FIELD_OF_LABEL = new Map<string, string>(
  Object.values(FIELDS).flatMap(({ label, term, short }) => [
    [label, short],
    [term, short],
  ]),
);

/**
 * Waver's own table of episodes, copied from the screen. Its headings are labels such as “Trend (EMA)”,
 * which are not the names of fields, and its shares are shown as percentages.
 */
export const episodeTable: TableLayout = {
  label: OWN_KINDS.episodeTable,
  fits: (headings, text) =>
    text !== undefined &&
    /^(Episode|Run|Series)$/.test(headings[0]!) &&
    headings.includes('State') &&
    headings.some((label) => ['ci', 'fault'].includes(FIELD_OF_LABEL.get(label) ?? '')),
  open(headings, { episodes }) {
    const write = episodes.writerFor(headings.map((label) => FIELD_OF_LABEL.get(label) ?? label));
    return (cells) =>
      write(
        cells.map((cell, index) => {
          const name = headings[index] ?? '';
          const isShare = (isShareName(name) || name === CORRECT) && isPercentage(cell);
          return isShare ? Number(`${parseFloat(String(cell))}e-2`) : cell;
        }),
      );
  },
};
