import { DELIVERY_STATES, type DeliveryState } from '../alerts/notice';
import type { Axis, Range } from '../episodes/axis';
import type { Severity } from '../check/threshold-check';
import { deliveryBit, keeper, type LaneFilter, type Lane } from './lane';
import type { Placed } from './stretches';

/** Every firing of some lanes, the latest first. */
export interface FiringOrder {
  lane: Int32Array;
  firing: Int32Array;
}

/** `fromTime` is NaN in a series without times. */
export interface FiringRow extends Placed, Pick<Lane, 'ruleId' | 'seriesId' | 'rule' | 'series'> {
  /** The id of the stored firing. Replayed firings have none. */
  id?: string;
  severity: Severity;
  deliveries: DeliveryState[];
}

export function orderOf(lanes: readonly Lane[], axis: Axis): FiringOrder {
  const total = lanes.reduce((sum, { critical }) => sum + critical.length, 0);
  const [lane, firing] = [new Int32Array(total), new Int32Array(total)];
  const starts = new Float64Array(total);
  let next = 0;
  lanes.forEach(({ tracks }, laneIndex) =>
    tracks.firing[axis].from.forEach((from, index) => {
      lane[next] = laneIndex;
      firing[next] = index;
      starts[next++] = from || 0;
    }),
  );
  const order = lane.map((_, index) => index).sort((a, b) => starts[b]! - starts[a]! || a - b);
  return { lane: order.map((at) => lane[at]!), firing: order.map((at) => firing[at]!) };
}

export function rowOf(lane: Lane, index: number): FiringRow {
  const { ruleId, seriesId, rule, series } = lane;
  const { episode, time } = lane.tracks.firing;
  const isOpen = episode.to[index] === Infinity;
  const bits = lane.deliveries?.[index] ?? 0;
  return {
    id: lane.ids?.[index],
    ruleId,
    seriesId,
    rule,
    series,
    from: episode.from[index]!,
    fromTime: time.from[index]!,
    to: isOpen ? undefined : episode.to[index],
    toTime: isOpen ? undefined : time.to[index],
    severity: lane.critical[index] ? 'critical' : 'warn',
    deliveries: DELIVERY_STATES.filter((state) => bits & deliveryBit(state)),
  };
}

/** The places in `order` of the firings that are in view and pass the filter. */
export function firingsInView(
  lanes: readonly Lane[],
  order: FiringOrder,
  { axis, range }: { axis: Axis; range: Range },
  filter: LaneFilter,
): number[] {
  const tests = lanes.map((lane) => {
    const { ruleId = lane.ruleId, seriesId = lane.seriesId } = filter;
    if (ruleId !== lane.ruleId || seriesId !== lane.seriesId) return undefined;
    if (lane.last[axis] < range.from) return undefined;
    return { ...lane.tracks.firing[axis], keep: keeper(lane, filter) };
  });
  const found: number[] = [];
  for (let at = 0; at < order.lane.length; at++) {
    const test = tests[order.lane[at]!];
    const index = order.firing[at]!;
    if (test && test.from[index]! <= range.to && test.to[index]! >= range.from && test.keep(index))
      found.push(at);
  }
  return found;
}
