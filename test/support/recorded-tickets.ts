import { asLog, hour } from './recorded-log';

export const TICKETS = [
  ['I was charged twice for my March invoice.', 'billing'],
  ['The export button does nothing in Safari.', 'technical'],
  ['Can I get a quote for 200 seats?', 'sales'],
  ['My parcel has not moved for nine days.', 'shipping'],
  ['Please refund the annual plan.', 'billing'],
  ['The API returns 502 since this morning.', 'technical'],
];

const routed = (team, urgency = 'high') => JSON.stringify({ team, urgency });

/** Two models on three nights. `small` wavers on one ticket, and on the last night misroutes three. */
export function ticketLog() {
  const rows = [0, 1, 2].flatMap((night) =>
    ['large', 'small'].flatMap((model) =>
      TICKETS.map(([prompt, team], index) => ({
        model,
        time: hour(night * 24),
        prompt,
        expected: { team },
        responses: [0, 1, 2, 3, 4].map((sample) => {
          if (model === 'large') return routed(team);
          if (night === 2 && index >= 3) return routed('other');
          return routed(team, index === 1 && sample < 2 ? 'low' : 'high');
        }),
      })),
    ),
  );
  return asLog(rows);
}
