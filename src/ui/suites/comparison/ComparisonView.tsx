import './comparison.css';
import { useState, type ReactNode } from 'react';
import {
  GROUP_HEADINGS,
  groupToOpen,
  LEANING_NOTE,
  METHOD_NOTE,
  PROMPT_GROUPS,
  headlineOf,
  type PromptGroup,
} from '../../../core/report/words';
import { formatCount } from '../../../core/text';
import type { ComparisonPage, Verdict } from '../../../workspace/comparisons';
import { Disclosure } from '../../kit/Disclosure';
import { Pager } from '../../kit/Pager';
import { withRunTimesInZone } from '../../kit/time';
import { setParams, useAddress } from '../../shell/address';
import { DECISION_ICONS } from './decision-icons';
import { Figures } from './Figures';
import { PromptList } from './PromptList';
import { ReportButtons } from './ReportButtons';
import { SettingList } from './SettingList';
import { useComparison } from './use-comparison';

const PAGE_SIZE = 20;

/** The ids of the two sides. */
type Props = Record<'before' | 'after', string>;

function VerdictCard({ verdict, children }: { verdict: Verdict; children: ReactNode }): ReactNode {
  const { decision, finding, notes } = verdict;
  const { label, tone } = headlineOf(decision, verdict);
  const Icon = DECISION_ICONS[decision];
  return (
    <section className="comparison-verdict" data-tone={tone} aria-label="Verdict">
      <div>
        <h2>
          <Icon aria-hidden />
          {label}
        </h2>
        <p className="comparison-finding">{withRunTimesInZone(finding)}</p>
        {notes.map((note) => (
          <p key={note}>{withRunTimesInZone(note)}</p>
        ))}
      </div>
      {children}
    </section>
  );
}

/** The address holds each group's page, so that Back from some answers returns to the same place. */
function Group({ group, page }: { group: PromptGroup; page: ComparisonPage }): ReactNode {
  const { params } = useAddress();
  const { rows, offset, total } = page.groups[group];
  const [startsOpen] = useState(
    params[group] !== undefined ||
      group === groupToOpen(page.decision, (one) => page.groups[one].total),
  );
  const remember = (isUnfolded: boolean): void =>
    setParams({ [group]: isUnfolded ? offset : undefined }, 'replace');
  if (total === 0) return null;
  const heading = `${GROUP_HEADINGS[group]} (${formatCount(total)})`;
  const list = (
    <div className="stack tight">
      {group === 'leaning' && <p className="muted small">{LEANING_NOTE}</p>}
      <PromptList label={GROUP_HEADINGS[group]} prompts={rows} />
      <Pager
        {...{ offset, total }}
        size={PAGE_SIZE}
        onChange={(next) => setParams({ [group]: next }, 'replace')}
      />
    </div>
  );
  if (group === 'moved') {
    return (
      <section className="stack tight">
        <h3>{heading}</h3>
        {list}
      </section>
    );
  }
  return (
    <Disclosure summary={heading} open={startsOpen} onToggle={remember}>
      {list}
    </Disclosure>
  );
}

function Comparison({ before: a, after: b }: Props): ReactNode {
  const { params } = useAddress();
  const offsets = Object.fromEntries(
    PROMPT_GROUPS.map((group) => [group, Math.floor(Number(params[group])) || 0]),
  );
  const { value: page, status } = useComparison(
    { a, b, offsets, size: PAGE_SIZE },
    (api, request, task) => api.comparison.compare(request, task),
  );
  if (!page) return status;
  const hasPrompts = PROMPT_GROUPS.some((group) => page.groups[group].total > 0);
  return (
    <div className="stack">
      <VerdictCard verdict={page}>
        <ReportButtons {...{ a, b }} />
      </VerdictCard>
      <div className="comparison-facts">
        {hasPrompts && <Figures verdict={page} />}
        {page.settings.length > 0 && <SettingList settings={page.settings} />}
      </div>
      {PROMPT_GROUPS.map((group) => (
        <Group key={group} {...{ group, page }} />
      ))}
      <Disclosure summary="How this is decided">
        <p className="muted comparison-method">{METHOD_NOTE}</p>
      </Disclosure>
      {status}
    </div>
  );
}

export function ComparisonView(props: Props): ReactNode {
  return <Comparison key={`${props.before} ${props.after}`} {...props} />;
}
