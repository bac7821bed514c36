import type { ReactNode } from 'react';
import { DEFAULT_SETTINGS } from '../../core/probes/settings';
import { Notice } from '../kit/Notice';
import { MonitorDialog } from './MonitorDialog';

/** Models differ in which animal they favour, and at temperature 0 each keeps to its own. */
const SETTINGS = {
  ...DEFAULT_SETTINGS,
  prompt: 'Name one animal. Reply with one word.',
  temperature: 0,
};

interface Props {
  endpointId: string;
  /** How the server answered a request for log probabilities. */
  lack: string;
  onClose: () => void;
}

/** Offers to watch the answers of an endpoint on which a canary cannot work. */
export function OrdinaryMonitorOffer({ endpointId, lack, onClose }: Props): ReactNode {
  return (
    <MonitorDialog
      target={{ subject: { settings: SETTINGS }, endpointIds: [endpointId] }}
      onClose={onClose}
    >
      <Notice tone="warn">
        <p>
          <strong>This endpoint gives no log probabilities, so a canary cannot watch it.</strong>{' '}
          {lack}
        </p>
        <p>
          An ordinary monitor watches the answers instead, and can miss a small change. Start this
          one, or write a prompt of your own under Probe and choose “Monitor this”.
        </p>
      </Notice>
    </MonitorDialog>
  );
}
