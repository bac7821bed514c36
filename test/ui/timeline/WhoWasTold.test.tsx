import { render, screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { WhoWasTold } from '../../../src/ui/timeline/evidence/WhoWasTold';

test('the time of sending is told apart from the episode’s', () => {
  const triedAt = Date.UTC(2026, 0, 2, 9);
  const notice = { reason: 'crossed', severity: 'warn', episode: 7, time: Date.UTC(2026, 0, 1) };
  const deliveries = [
    { channel: 'Hook', state: 'sent', attempts: 1, triedAt },
    { channel: 'Slack', state: 'failed', attempts: 2, triedAt },
    { channel: 'Discord', state: 'sent', attempts: 3 },
  ];
  render(<WhoWasTold replayed={false} notices={[{ id: 'a', notice, deliveries }]} />);
  for (const words of [
    'For episode 7 of 2026-01-01 00:00:00 UTC',
    'Sent at 2026-01-02 09:00:00 UTC, 1 attempt',
    'Last tried at 2026-01-02 09:00:00 UTC, 2 attempts',
    '3 attempts',
  ])
    expect(screen.getByText(words)).toBeVisible();
});
