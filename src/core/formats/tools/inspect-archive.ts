/** Reads Inspect's `.eval`, a ZIP archive with a JSON file for the log's header and for each sample. */
import type { Task } from '../../task';
import { checkLimit, checkNesting } from '../limits';
import { Refusal } from '../refusal';
import type { Collector } from '../table/collector';
import { OTHER_ARCHIVE } from '../text/decode';
import { parseLoosely } from '../text/loose-json';
import type { Source } from '../types';
import { listEntries } from '../zip/directory';
import { unpack } from '../zip/unpack';
import { mapIn } from '../../json';
import { isInspectLog, NO_SAMPLES, sampleReader } from './inspect';

const SAMPLE = /^samples\/.+\.json$/;
const CHUNKED_SAMPLE = /_epoch_\d+\/sample\.json$/;

function jsonIn(bytes: Uint8Array): unknown {
  const value = parseLoosely(new TextDecoder().decode(bytes));
  checkNesting(value, 1);
  return value;
}

export async function readInspectArchive(
  source: Source,
  collector: Collector,
  task: Task,
): Promise<string> {
  const { pass } = collector;
  const entries = await listEntries(source, task);
  const samples = [...entries.values()].filter(({ name }) => SAMPLE.test(name));
  // A log gets its header when the task ends. Until then, it has only the journal's start.
  const header = entries.get('header.json') ?? entries.get('_journal/start.json');
  if (!header) throw new Refusal(OTHER_ARCHIVE);
  for (const { size } of [header, ...samples]) checkLimit('entry', size);
  checkLimit(
    'unpacked',
    samples.reduce((sum, { size }) => sum + size, 0),
  );

  let log: unknown;
  for await (const { bytes } of unpack(source, [header], task)) log = jsonIn(bytes);
  if (!isInspectLog(log)) throw new Refusal(OTHER_ARCHIVE);
  if (samples.length === 0) throw new Refusal(NO_SAMPLES);
  if (samples.some(({ name }) => CHUNKED_SAMPLE.test(name))) {
    throw new Refusal(
      'This Inspect log was converted to chunked samples, which Waver does not read. Import the log that it was made from.',
    );
  }
  const read = sampleReader({ status: 'started', ...mapIn(log) }, collector);
  let count = 0;
  for await (const { name, bytes } of unpack(source, samples, task)) {
    pass.node = name;
    const sample = jsonIn(bytes);
    if (sample === undefined) pass.badRow('the sample is not valid JSON');
    else read(sample);
    task.report({ label: 'Reading', fraction: ++count / samples.length });
  }
  pass.node = '';
  return 'ZIP archive: Inspect .eval';
}
