import type { Sample, SampleProgress, SampleRequest } from '../../core/probes/sample';
import type { Connection } from './connection';
import type { CallOptions } from './request';
import { takeSample } from './sample-model';
import { wait } from './timing';

export interface SampleManyOptions extends CallOptions {
  /** Called as a sample's text grows, and once when it ends. */
  onUpdate?: (index: number, progress: SampleProgress) => void;
}

const AT_ONCE = 3;
const HEAD_START_MS = 1000;
const FAILURES_TO_GIVE_UP = 5;

/** Takes `count` samples, a few at a time. Only a cancel throws. */
export async function sampleMany(
  connection: Connection,
  request: SampleRequest,
  count: number,
  { onUpdate, ...options }: SampleManyOptions = {},
): Promise<Sample[]> {
  const samples: Sample[] = [];
  const underWay = new AbortController();
  let next = 0;
  let deadEnd: Sample | undefined;

  async function take(index: number): Promise<Sample> {
    const { sample, hopeless } = await takeSample(connection, request, {
      ...options,
      onText(soFar) {
        underWay.abort();
        onUpdate?.(index, { status: 'streaming', ...soFar });
      },
    });
    const ended = [...Object.values(samples), sample];
    const keepsFailing =
      ended.length >= FAILURES_TO_GIVE_UP &&
      ended.every(({ status, text }) => status === 'failed' && !text);
    if (hopeless || keepsFailing) deadEnd ??= sample;
    return sample;
  }

  async function work(): Promise<void> {
    while (next < count) {
      options.signal?.throwIfAborted();
      const index = next++;
      const sample = deadEnd ? { ...deadEnd, latencyMs: 0 } : await take(index);
      samples[index] = sample;
      onUpdate?.(index, sample);
      underWay.abort();
    }
  }

  // The first request goes ahead, so that a bad key or a refused parameter is met only once.
  const first = work().finally(() => underWay.abort());
  const others = Array.from({ length: AT_ONCE - 1 }, () =>
    wait(HEAD_START_MS, underWay.signal).then(work),
  );
  await Promise.all([first, ...others]);
  return samples;
}
