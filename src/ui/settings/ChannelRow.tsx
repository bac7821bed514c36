import { Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { formatCount } from '../../core/text';
import type { SendResult } from '../../io/webhooks/result';
import type { ChannelInfo } from '../../workspace/outbox';
import { Badge } from '../kit/Badge';
import { Button, IconButton } from '../kit/Button';
import { formatTime } from '../kit/time';
import { Notice } from '../kit/Notice';
import { DeliveryBadge } from '../shell/notices/DeliveryBadge';
import { askForDesktop, desktopProblem } from '../shell/notices/desktop';
import { useTask } from '../data/use-task';
import { CHANNEL_KINDS } from './channel-kinds';

interface Props {
  channel: ChannelInfo;
  onEdit: () => void;
  onDelete: () => void;
  onDiscard: () => void;
}

export function ChannelRow({ channel, onEdit, onDelete, onDiscard }: Props): ReactNode {
  const { id, name, kind, maskedUrl, waiting, snoozed, failed, error, triedAt } = channel;
  const testing = useTask();
  const retrying = useTask();
  const [tested, setTested] = useState<SendResult>();
  const { label } = CHANNEL_KINDS[kind];
  const isDesktop = kind === 'desktop';
  const needsUrl = !isDesktop && !maskedUrl;
  const problem =
    testing.error ?? retrying.error ?? (isDesktop && !tested && !error && desktopProblem());

  const test = async (): Promise<void> => {
    if (testing.running) return;
    setTested(undefined);
    if (isDesktop) await askForDesktop();
    setTested((await testing.run((api) => api.channels.test(id)))?.value);
  };
  const retry = async (): Promise<void> => {
    if (isDesktop) await askForDesktop();
    await retrying.run((api) => api.channels.retry(id));
  };

  return (
    <li aria-label={name}>
      <div className="channel-head">
        <div>
          <div className="row">
            <strong>{name}</strong>
            {waiting > 0 && (
              <Badge tone={error ? 'warn' : 'neutral'}>{formatCount(waiting)} waiting</Badge>
            )}
            {snoozed > 0 && <Badge tone="neutral">{formatCount(snoozed)} snoozed</Badge>}
            {failed > 0 && <Badge tone="critical">{formatCount(failed)} failed</Badge>}
          </div>
          <p className="muted small">
            {isDesktop
              ? 'A system notification, while Waver is open.'
              : `${name === label ? '' : `${label} · `}${maskedUrl || 'no URL'}`}
          </p>
        </div>
        <div className="row">
          <Button compact disabled={needsUrl} onClick={() => void test()}>
            {testing.running ? 'Sending…' : 'Send a test'}
          </Button>
          <IconButton
            icon={Pencil}
            label={`Edit ${name}`}
            onClick={() => {
              setTested(undefined);
              onEdit();
            }}
          />
          <IconButton icon={Trash2} label={`Delete ${name}`} onClick={onDelete} />
        </div>
      </div>
      <div role="status">
        {tested && (
          <p className="channel-test small">
            <DeliveryBadge state={tested.state} />
            <span className="muted">
              {tested.error ??
                (isDesktop
                  ? 'If you saw nothing, check the system’s notification settings.'
                  : 'The test was accepted.')}
            </span>
          </p>
        )}
      </div>
      {problem && <Notice tone="warn">{problem}</Notice>}
      {needsUrl && (
        <Notice
          tone="warn"
          action={
            <Button compact onClick={onEdit}>
              Enter the URL
            </Button>
          }
        >
          Backups hold no webhook URLs, so nothing is sent here until you enter it again.
        </Notice>
      )}
      {error && !needsUrl && (
        <Notice tone="warn">
          <div className="stack tight">
            <p>
              {error}
              {/* A retry that fails the same way changes nothing but this time. */}
              {triedAt !== undefined && ` Last tried at ${formatTime(triedAt)}.`}
              {waiting > 0 && ' Waver keeps trying.'}
            </p>
            <div className="row">
              <Button compact onClick={() => void retry()}>
                Retry now
              </Button>
              {failed > 0 && (
                <Button compact onClick={onDiscard}>
                  Discard
                </Button>
              )}
            </div>
          </div>
        </Notice>
      )}
    </li>
  );
}
