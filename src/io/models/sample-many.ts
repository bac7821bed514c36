import type { Sample, SampleProgress, SampleRequest, SampleText } from '../../core/probes/sample';
import type { Connection } from './connection';
import type { CallOptions } from './request';
import { runInPool, type Attempt } from './request-pool';
import { takeSample } from './sample-model';

export interface SampleManyOptions extends CallOptions {
  /** Hears of a sample as its text grows or it is kept waiting, and once more when it ends. */
  onUpdate?: (index: number, progress: SampleProgress) => void;
}

// A model that thinks in silence must not hold back the other samples for long.
const HEAD_START_MS = 1000;

/** Stands in for a sample that was not asked for, after the `failure` that ended the run. */
function skip(failure: Sample): Sample {
  if (!failure.runaway) return { ...failure, latencyMs: 0 };
  const error = 'Not asked for, because the answers before it did not end.';
  return {
    status: 'failed',
    error,
    text: '',
    reasoning: '',
    cutOff: false,
    latencyMs: 0,
    used: failure.used,
  };
}

/** Takes `count` samples, a few at a time. Only a cancel throws. */
export function sampleMany(
  connection: Connection,
  request: SampleRequest,
  count: number,
  { onUpdate = () => {}, ...options }: SampleManyOptions = {},
): Promise<Sample[]> {
  async function take(index: number, letOthersStart: () => void): Promise<Attempt<Sample>> {
    const headStart = setTimeout(letOthersStart, HEAD_START_MS);
    let arrived: SampleText = { text: '', reasoning: '' };
    const { sample, hopeless } = await takeSample(connection, request, {
      ...options,
      onText(soFar) {
        arrived = soFar;
        letOthersStart();
        onUpdate(index, { status: 'streaming', ...soFar });
      },
      onNote: (note) => onUpdate(index, { status: 'streaming', ...arrived, note }),
    }).finally(() => clearTimeout(headStart));
    const failed =
      sample.runaway ?? (sample.status === 'failed' && !sample.text && !sample.toolCalls);
    return { result: sample, hopeless, failed };
  }
  return runInPool({ count, request: take, skip, onResult: onUpdate }, options.signal);
}
