import { Bell, BellOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatList } from '../../core/text';
import type { Coverage, MonitorTarget } from '../../workspace/monitors';
import { useQuery } from '../data/use-query';
import { Notice } from '../kit/Notice';

const OUTLOOKS = {
  unassessed:
    'The last answers could not be compared, so a change in them would go unseen. Monitor them by the method “Same meaning” instead.',
  unsteady:
    'The last answers disagreed, so rules on that will soon fire. If a field is meant to vary, ignore it or give it a tolerance in the result first.',
};

function listed(names: readonly string[]): string {
  return formatList(names.map((name) => `“${name}”`));
}

function Rules({ rules, hearsOfChanges, needingTarget }: Coverage): ReactNode {
  const names = rules.map(({ name, isSnoozed }) => (isSnoozed ? `${name} (snoozed)` : name));
  return (
    <p>
      <strong>Rules:</strong>{' '}
      {names.length > 0 ? `${names.join(', ')}.` : 'None applies, so nothing will warn you.'}
      {!hearsOfChanges &&
        ' No rule tells you when its answers change: add “Answers changed” under Rules.'}
      {needingTarget.length > 0 &&
        ` ${listed(needingTarget)} would need an expected answer or a baseline.`}
    </p>
  );
}

function Channels({ channels, brokenChannels }: Coverage): ReactNode {
  return (
    <p>
      <strong>Channels:</strong>{' '}
      {channels.length > 0
        ? `${channels.join(', ')}.`
        : 'None, so you will hear of a firing only inside Waver. Add one under Settings.'}
      {brokenChannels.length > 0 && ` Nothing can be sent to ${listed(brokenChannels)}.`}
    </p>
  );
}

/** Says which rules will judge a monitor's runs, and where their notices will go. */
export function CoverageNotice({ target }: { target: MonitorTarget }): ReactNode {
  const { data: coverage } = useQuery(target, (api) => api.monitors.coverage(target));
  if (!coverage) return null;
  const { rules, hearsOfChanges, channels, brokenChannels, outlook } = coverage;
  const isHeard = hearsOfChanges && !outlook && channels.length > 0 && brokenChannels.length === 0;
  return (
    <Notice tone={isHeard ? 'neutral' : 'warn'} icon={isHeard ? Bell : BellOff}>
      <Rules {...coverage} />
      {rules.length > 0 && <Channels {...coverage} />}
      {outlook && <p>{OUTLOOKS[outlook]}</p>}
    </Notice>
  );
}
