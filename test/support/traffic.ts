import { fromRows } from '../../src/core/episodes/columns';
import { seededRandom } from '../../src/core/random';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
/** A Monday. */
const START = Date.UTC(2026, 2, 2);

function noiseOf(random) {
  return () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** From 200 ms at 03:00 to 600 ms at 15:00, with half of that swing at weekends. */
function latencyAt(time) {
  const busy = (1 - Math.cos((2 * Math.PI * (time - START - 3 * HOUR)) / DAY)) / 2;
  return 200 + 400 * busy * ([0, 6].includes(new Date(time).getUTCDay()) ? 0.5 : 1);
}

function traffic({ days, step, troubles, wobble, qualityWobble }) {
  const rows = Array.from({ length: (days * DAY) / step }, (_, at) => {
    const time = START + at * step;
    const trouble = troubles.find(({ from, to }) => from <= time && time <= to);
    return {
      time,
      latency: Math.round(latencyAt(time) * (1 + wobble()) + (trouble?.latency ?? 0)),
      quality: Number((0.92 + qualityWobble() + (trouble?.quality ?? 0)).toFixed(3)),
    };
  });
  const incidents = troubles.map(({ from, to }, id) => ({ id: `${id}`, axis: 'time', from, to }));
  return { rows, episodes: fromRows(rows), incidents };
}

/**
 * Thirty days of latency and quality with three incidents, on days that the seed picks: a daytime
 * spike, a night-time rise that stays under the daily peak, and a dip in quality.
 */
export function seasonalMonth(seed, { step = 300_000, noise = 0.06 } = {}) {
  const random = seededRandom(seed);
  const normal = noiseOf(random);
  const turn = Math.floor(random() * 3);
  const during = (place, hour, hours) => {
    const day = 4 + 8 * ((place + turn) % 3) + Math.floor(random() * 7);
    const from = START + day * DAY + hour * HOUR;
    return { from, to: from + hours * HOUR };
  };
  const troubles = [
    { ...during(0, 13, 1), latency: 500 },
    { ...during(1, 1, 3), latency: 150 },
    { ...during(2, 9, 2), quality: -0.08 },
  ];
  const wobble = () => noise * normal();
  return traffic({ days: 30, step, troubles, wobble, qualityWobble: () => 0.012 * normal() });
}

/** Ten weeks with drifting noise, harmless blips and ten incidents of uneven size and length. */
export function unevenSeason(seed) {
  const random = seededRandom(seed);
  const normal = noiseOf(random);
  const troubles = Array.from({ length: 10 }, (_, place) => {
    const from = START + Math.round((4 + 6.5 * place + 5 * random()) * 24) * HOUR;
    const size = Math.exp(0.5 * normal());
    const effect = seed % 2 && random() < 0.4 ? { quality: -0.07 * size } : { latency: 250 * size };
    return { from, to: from + (1 + Math.floor(random() * 6)) * HOUR, ...effect };
  });
  let drift = 0;
  const wobble = () => {
    drift = 0.9 * drift + 0.025 * normal();
    return drift + 0.05 * normal() + (random() < 0.002 ? random() : 0);
  };
  const qualityWobble = () => 0.012 * normal();
  return traffic({ days: 70, step: 900_000, troubles, wobble, qualityWobble });
}
