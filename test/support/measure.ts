import { expect } from '@playwright/test';

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[
    Math.min(values.length - 1, Math.floor(values.length * share))
  ];
}

/** Median milliseconds of each piece of work, in interleaved rounds after one to warm up. */
export async function timeEach(works, rounds = 7) {
  const times = Object.fromEntries(Object.keys(works).map((name) => [name, []]));
  for (let round = 0; round <= rounds; round++) {
    for (const [name, work] of Object.entries(works)) {
      const start = performance.now();
      await work();
      if (round > 0) times[name].push(performance.now() - start);
    }
  }
  return Object.fromEntries(
    Object.entries(times).map(([name, all]) => [name, percentile(all, 0.5)]),
  );
}

/** Prints a figure. A missed target fails the benchmark, after the other figures are in. */
export function report(name, value, unit, { atMost, atLeast } = {}) {
  const target =
    atMost !== undefined ? `at most ${atMost}` : atLeast !== undefined ? `at least ${atLeast}` : '';
  console.log(
    `${name.padEnd(64)} ${Number(value.toPrecision(3))} ${unit}${target && `  (${target})`}`,
  );
  if (atMost !== undefined) expect.soft(value, name).toBeLessThanOrEqual(atMost);
  if (atLeast !== undefined) expect.soft(value, name).toBeGreaterThanOrEqual(atLeast);
}

/** Call before the page loads. The result reads the longest main-thread task so far. */
export async function watchLongTasks(page) {
  await page.addInitScript(() => {
    window.longestTask = 0;
    new PerformanceObserver((list) => {
      for (const { duration } of list.getEntries())
        window.longestTask = Math.max(window.longestTask, duration);
    }).observe({ type: 'longtask', buffered: true });
  });
  return () => page.evaluate(() => window.longestTask);
}

/** Milliseconds from clicking `button` until the frame after `watched` has changed. */
export async function timeToPaint(button, watched) {
  return button.evaluate(
    (element, target) =>
      new Promise((resolve) => {
        const start = performance.now();
        const observer = new MutationObserver(() => {
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        });
        observer.observe(target, { subtree: true, childList: true, attributeFilter: ['d'] });
        element.click();
      }),
    await watched.elementHandle(),
  );
}
