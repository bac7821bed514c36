import { Activity, Check, EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatList } from '../../../core/text';
import type { Bundle } from '../../../core/triage/inbox';
import { marksOn } from '../../../core/triage/marks';
import { Badge } from '../../kit/Badge';
import { Button, LinkButton } from '../../kit/Button';
import { href } from '../../shell/address';
import { tuneLink, type Act } from './actions';
import { blindnessOf, causesOf, changeOf, flapsOf, groupBlind, outcomeOf } from './bundle-words';
import { nounAmong } from './names';

interface Props {
  bundle: Bundle;
  isLive: boolean;
  act: Act;
}

export function BundleItem({ bundle: { flapping, blind }, isLive, act }: Props): ReactNode {
  const faults = [flapping.length > 0 && 'fire on and off', blind.length > 0 && 'cannot judge'];
  const title = `Rules that ${faults.filter(Boolean).join(' or ')}`;
  const acknowledge = (): void => {
    const marks = marksOn('known', [...flapping.flatMap(({ on }) => on), ...blind]);
    act(`Acknowledged the ${title.toLowerCase()}.`, (api) => api.inbox.mark(marks));
  };
  return (
    <li className="inbox-item inbox-bundle" aria-label={title}>
      <div className="inbox-title">
        {isLive && <Badge>P3</Badge>}
        <strong>{title}</strong>
      </div>
      {isLive && (
        <div className="inbox-actions">
          <Button compact icon={Check} onClick={acknowledge}>
            Acknowledge
          </Button>
        </div>
      )}
      <ul className="plain-list">
        {flapping.map((one) => {
          const { ruleId, rule, on, fix } = one;
          const onSample = on.every(({ sample }) => sample);
          return (
            <li key={ruleId}>
              <Activity aria-hidden />
              <div>
                <strong>{rule}</strong> {flapsOf(one)}
                <p className="small">
                  {fix
                    ? `Fix, for ${onSample ? 'the sample' : 'every series that the rule covers'}: ${changeOf(fix, nounAmong(on))}.`
                    : 'No simple change ends it.'}
                </p>
                {fix && <p className="muted small">{outcomeOf(fix, nounAmong(on))}.</p>}
              </div>
              <div className="inbox-actions">
                <LinkButton compact variant="quiet" href={tuneLink(on[0]!)}>
                  Tune this rule
                </LinkButton>
                {fix && (
                  <Button
                    compact
                    onClick={() =>
                      act(
                        `Changed ${rule}, for ${onSample ? 'the sample' : 'every series that it covers'}: ${changeOf(fix, nounAmong(on))}.`,
                        (api) =>
                          api.inbox.amend(
                            ruleId,
                            fix.change,
                            on.map(({ seriesId }) => seriesId),
                          ),
                      )
                    }
                  >
                    Apply fix
                  </Button>
                )}
              </div>
            </li>
          );
        })}
        {groupBlind(blind).map((group) => {
          const { ruleId, seriesId } = group[0]!;
          return (
            <li key={`${ruleId} ${seriesId}`}>
              <EyeOff aria-hidden />
              <div>
                <strong>{formatList(group.map(({ rule }) => rule))}</strong> {blindnessOf(group)}
                <p className="muted small">{causesOf(group)}</p>
              </div>
              <div className="inbox-actions">
                <LinkButton compact variant="quiet" href={href('episodes', { series: seriesId })}>
                  Open the series
                </LinkButton>
              </div>
            </li>
          );
        })}
      </ul>
    </li>
  );
}
