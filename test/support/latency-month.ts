const STEP = 300_000;
export const EPISODES = 30 * 288;
/** Episode numbers: a lone spike and a lone dip of latency, and the start of an hour of low quality. */
export const [SPIKE, DIP, POOR] = [3050, 5050, 7000];

/** A month of latency with a daily cycle, every five minutes. `quality` is the first column. */
export function latencyMonth() {
  let seed = 7;
  const noise = () => (seed = (seed * 48271) % 2147483647) / 2147483647 - 0.5;
  const rows = Array.from({ length: EPISODES }, (_, index) => {
    const episode = index + 1;
    const cycle = 500 - 200 * Math.cos((2 * Math.PI * index) / 288);
    const latency = cycle + 60 * noise() + ({ [SPIKE]: 600, [DIP]: -450 }[episode] ?? 0);
    const quality = (episode >= POOR && episode < POOR + 12 ? 0.8 : 0.92) + 0.03 * noise();
    const time = new Date(Date.UTC(2026, 2, 1) + index * STEP).toISOString();
    return `${time},${quality.toFixed(3)},${latency.toFixed(1)}`;
  });
  return `time,quality,latency\n${rows.join('\n')}`;
}
