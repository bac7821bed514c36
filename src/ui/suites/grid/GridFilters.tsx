import type { ReactNode } from 'react';
import { formatCount } from '../../../core/text';
import type { GridFilter, SuiteGrid } from '../../../workspace/suites';
import { Segmented } from '../../kit/Field';
import { setParams } from '../../shell/address';

const LABELS: Record<GridFilter | 'all', string> = {
  all: 'All',
  unsteady: 'Unsteady',
  wrong: 'Wrong',
  changed: 'Changed',
  failed: 'Failed',
  unassessed: 'Not assessed',
};
const NAMES = Object.keys(LABELS) as (keyof typeof LABELS)[];

export function filterNamed(name: string | undefined): GridFilter | undefined {
  return NAMES.filter((each) => each !== 'all').find((each) => each === name);
}

interface Props {
  counts: SuiteGrid['counts'];
  filter?: GridFilter;
  search: string;
  /** Whether a comparison has said which prompts changed. Until then that count is unknown, not 0. */
  isCompared: boolean;
  /** Whether any answer was checked against an expected one. If not, no count of wrong ones is known. */
  isChecked: boolean;
}

export function GridFilters({ counts, filter, search, isCompared, isChecked }: Props): ReactNode {
  const isUnknown = (name: keyof typeof LABELS): boolean =>
    !counts[name] && (name === 'changed' ? !isCompared : name === 'wrong' && !isChecked);
  const offered = NAMES.filter((name) => name !== 'unassessed' || name === filter || counts[name]);
  return (
    <div className="row spread suite-filters">
      <Segmented
        label="Prompts to show"
        value={filter ?? 'all'}
        options={offered.map((value) => ({
          value,
          label: `${LABELS[value]} ${isUnknown(value) ? '–' : formatCount(counts[value])}`,
        }))}
        onChange={(name) => setParams({ show: filterNamed(name), from: undefined }, 'replace')}
      />
      <input
        className="input"
        type="search"
        aria-label="Search prompts and answers"
        placeholder="Search prompts and answers"
        value={search}
        onChange={({ target }) => setParams({ q: target.value, from: undefined }, 'replace')}
      />
    </div>
  );
}
