import './channels.css';
import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { testNotice } from '../../core/alerts/messages';
import { plural } from '../../core/text';
import type { ChannelInfo } from '../../workspace/outbox';
import { Button } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { useTestToast } from '../shell/notices/test-toast';
import { ActionDialog } from '../shell/ActionDialog';
import { useQuery } from '../data/use-query';
import { ChannelDialog } from './ChannelDialog';
import { ChannelRow } from './ChannelRow';
import { SettingsSection } from './SettingsSection';

function testTheApp(): void {
  useTestToast.setState({ notice: testNotice(`test-${Date.now()}`, Date.now()) });
}

export function ChannelsSection(): ReactNode {
  const { data: channels = [], error } = useQuery(null, (api) => api.channels.list());
  const [dialog, setDialog] = useState<ReactNode>();
  const close = (): void => setDialog(undefined);
  const edit = (editing?: ChannelInfo): void =>
    setDialog(
      <ChannelDialog
        editing={editing}
        takenNames={channels.map(({ name }) => name)}
        onClose={close}
      />,
    );
  const askToDelete = ({ id, name, waiting, snoozed }: ChannelInfo): void =>
    setDialog(
      <ActionDialog
        danger
        title={`Delete ${name}?`}
        action="Delete"
        work={(api) => api.channels.remove(id)}
        onClose={close}
      >
        <p>
          {waiting + snoozed > 0 &&
            `${plural(waiting + snoozed, 'waiting notice')} will not be sent. `}
          A rule that tells only this channel will reach nobody outside the app. Firings are kept.
        </p>
      </ActionDialog>,
    );
  const askToDiscard = ({ id, name, failed }: ChannelInfo): void =>
    setDialog(
      <ActionDialog
        danger
        title={`Discard ${plural(failed, 'failed notice')}?`}
        action="Discard"
        work={(api) => api.channels.discard(id)}
        onClose={close}
      >
        <p>What failed will never be sent to {name}. The firings and their evidence are kept.</p>
      </ActionDialog>,
    );

  return (
    <SettingsSection
      title="Channels"
      description="Where notices go. A rule tells every channel, unless it names some."
      action={
        <Button icon={Plus} onClick={() => edit()}>
          Add a channel
        </Button>
      }
    >
      {error && <Notice tone="critical">{error}</Notice>}
      <ul className="plain-list channel-list">
        <li aria-label="This app">
          <div className="channel-head">
            <div>
              <strong>This app</strong>
              <p className="muted small">A brief note at the foot of the window, and the inbox.</p>
            </div>
            <div className="row">
              <Button compact onClick={testTheApp}>
                Send a test
              </Button>
              <span className="channel-always muted small">Always on</span>
            </div>
          </div>
        </li>
        {channels.map((channel) => (
          <ChannelRow
            key={channel.id}
            channel={channel}
            onEdit={() => edit(channel)}
            onDelete={() => askToDelete(channel)}
            onDiscard={() => askToDiscard(channel)}
          />
        ))}
      </ul>
      {dialog}
    </SettingsSection>
  );
}
