import { useState, type ReactNode } from 'react';
import type { Rule } from '../../../core/rules/rule';
import { print } from '../../../core/rules/language/print';
import {
  columnBasis,
  columnBounded,
  dialOf,
  draftBases,
  isolated,
  type Basis,
} from '../../../core/rules/tuning/basis';
import type { SeriesInfo } from '../../../workspace/series';
import { columnOptions, measuresOf } from '../../episodes/measures';
import { Badge } from '../../kit/Badge';
import { SelectField } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { Tabs } from '../../kit/Tabs';
import { setParams, useAddress } from '../../shell/address';
import { useQuery } from '../../data/use-query';
import { useApplying } from './Applying';
import { HeatMapTab, type TunerProps } from './HeatMapTab';
import { IncidentsTab } from './IncidentsTab';
import { SuggestTab } from './SuggestTab';
import { useSuggestions } from './use-suggestions';
import './tuning.css';

// No column's name starts with a null character.
const keyOf = (dial = 0): string => `\0${dial}`;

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
  const [chosen, choose] = useState(keyOf());

  const found = draftBases(draft, series);
  const own = typeof found === 'string' ? [] : found;
  const whole = own.find(({ dial }) => dial === undefined);
  const ownColumn = whole && columnBounded(whole.bound, series);
  const columns = measuresOf([series]).filter((column) => column !== ownColumn);
  const options = [
    ...own.map((one) => ({
      value: keyOf(one.dial),
      label: `${dialOf(one)?.text ?? print(one.bound.subject)} (the draft)`,
    })),
    ...columnOptions(columns, [series]),
  ];
  const value = options.some((one) => one.value === chosen) ? chosen : options[0]!.value;
  const basis = own.find(({ dial }) => keyOf(dial) === value) ?? columnBasis(draft, value, series);
  // A card is a whole condition, so Suggest starts from the chosen threshold alone.
  const searched = isolated(basis, series);
  const suggestions = useSuggestions(series, searched, incidents);

  const picker = (
    <SelectField inline label="Tune on" value={value} options={options} onChange={choose} />
  );
  const { applied, ...applying } = useApplying(draft, series, (changes) => {
    if (basis.dial === undefined) choose(keyOf());
    onApply(changes);
  });
  const propsFor = (tuned: Basis): TunerProps => ({
    ...applying,
    series,
    basis: tuned,
    picker,
    notice: !own.includes(tuned) && (
      <Notice>
        {typeof found === 'string' && `${found} `}What you apply here replaces the draft’s condition
        with one on <code>{print(tuned.bound.subject)}</code>.
      </Notice>
    ),
  });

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
          { id: 'heat-map', label: 'Heat map', content: <HeatMapTab {...propsFor(basis)} /> },
          {
            id: 'suggest',
            label: 'Suggest',
            content: (
              <SuggestTab
                {...propsFor(searched)}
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
