import { useState, type ReactNode } from 'react';
import type { Rule } from '../../../core/rules/rule';
import { print } from '../../../core/rules/language/print';
import { columnBasis, columnBounded, draftBasis } from '../../../core/rules/tuning/basis';
import type { SeriesInfo } from '../../../workspace/series';
import { columnOptions, measuresOf } from '../../episodes/measures';
import { Badge } from '../../kit/Badge';
import { SelectField } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { Tabs } from '../../kit/Tabs';
import { setParams, useAddress } from '../../shell/address';
import { useQuery } from '../../data/use-query';
import { useApplying } from './Applying';
import { HeatMapTab } from './HeatMapTab';
import { IncidentsTab } from './IncidentsTab';
import { SuggestTab } from './SuggestTab';
import { useSuggestions } from './use-suggestions';
import './tuning.css';

// No column has an empty name.
const THE_DRAFT = '';

interface Props {
  series: SeriesInfo;
  draft: Rule;
  /** A field that is undefined is to be removed. */
  onApply: (changes: Partial<Rule>) => void;
  /** Is given where the draft is of a saved rule, which the user may want to keep as it is. */
  onNewRule?: (rule: Rule) => void;
}

export function TuningTabs({ series, draft, onApply, onNewRule }: Props): ReactNode {
  const { params } = useAddress();
  const { data: incidents } = useQuery(series.id, (api, id) => api.tuning.incidents(id));
  const [chosen, choose] = useState(THE_DRAFT);

  const own = draftBasis(draft, series);
  const usable = typeof own === 'string' ? undefined : own;
  const ownColumn = usable && columnBounded(usable.bound, series);
  const columns = measuresOf([series]).filter((column) => column !== ownColumn);
  const column = columns.includes(chosen) ? chosen : usable ? THE_DRAFT : columns[0]!;
  const basis = usable && column === THE_DRAFT ? usable : columnBasis(draft, column, series);
  const subject = print(basis.bound.subject);
  const suggestions = useSuggestions(series, basis, incidents);

  const options = [
    ...(usable ? [{ value: THE_DRAFT, label: `${print(usable.bound.subject)} (the draft)` }] : []),
    ...columnOptions(columns),
  ];
  const picker = (
    <SelectField inline label="Tune on" value={column} options={options} onChange={choose} />
  );
  const notice = basis !== usable && (
    <Notice>
      {typeof own === 'string' && `${own} `}What you apply here replaces the draft’s condition with
      one on <code>{subject}</code>.
    </Notice>
  );
  const { applied, ...applying } = useApplying(draft, series, (changes) => {
    choose(THE_DRAFT);
    onApply(changes);
  });
  const shared = { series, basis, picker, notice, ...applying };

  return (
    <section className="card tuning" aria-label="Tuning">
      <Tabs
        label="Tuning"
        current={params.tuning}
        onChange={(tuning) => setParams({ tuning }, 'replace')}
        tabs={[
          {
            id: 'incidents',
            label: (
              <>Incidents {Boolean(incidents?.length) && <Badge>{incidents?.length}</Badge>}</>
            ),
            content: incidents && <IncidentsTab {...{ series, draft, incidents }} />,
          },
          { id: 'heat-map', label: 'Heat map', content: <HeatMapTab {...shared} /> },
          {
            id: 'suggest',
            label: 'Suggest',
            content: (
              <SuggestTab
                {...shared}
                draft={draft}
                state={suggestions}
                onNewRule={onNewRule}
                incidents={incidents?.length ?? 0}
              />
            ),
          },
        ]}
      />
      {applied}
    </section>
  );
}
