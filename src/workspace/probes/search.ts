import { unwatchedTask } from '../../core/task';
import { literally, shorten } from '../../core/text';
import { runBlobSchema, type RunRecord } from '../../io/storage/records/runs';
import type { Store } from '../../io/storage/store';
import { pacer } from '../pacing';

const RUNS_A_READ = 50;
const CHARACTERS_KEPT = 20_000_000;
const EXCERPT = { before: 24, length: 160 };

export interface FoundRun extends RunRecord {
  /** The text around a word that was found only beyond what the record holds. */
  excerpt?: string;
}

function patternsOf(search: string): RegExp[] {
  const words = search.match(/\S+/g) ?? [];
  return words.map((word) => new RegExp(literally(word), 'iu'));
}

function summaryOf({ promptStart, model, endpointName, method, answerStarts }: RunRecord): string {
  return [promptStart, model, endpointName, method, ...answerStarts].join('\n');
}

/** Empty for a damaged run, which is then found by its record alone. */
function textOf(blob: unknown): string {
  const run = runBlobSchema.safeParse(blob).data;
  if (!run) return '';
  const { prompt, system } = run.settings;
  return [prompt, system, ...new Set(run.samples.map(({ text }) => text))].join('\n');
}

/** Within one line, so that it does not run from one answer into the next. */
function excerptOf(text: string, pattern: RegExp): string {
  const line = text.split('\n').find((each) => pattern.test(each)) ?? '';
  const from = Math.max(0, line.search(pattern) - EXCERPT.before);
  return `${from > 0 ? '…' : ''}${shorten(line.slice(from), EXCERPT.length)}`;
}

/** Searches whole prompts and answers, which are read from storage a few runs at a time. */
export class RunSearch {
  // So that the next letter typed reads nothing. A run that changes gets a new record.
  private texts = new Map<RunRecord, string>();

  constructor(private readonly store: Store) {}

  /** The runs that have every word, in no order. */
  async find(search: string): Promise<FoundRun[]> {
    const records = this.store.all('runs');
    const patterns = patternsOf(search);
    const found: FoundRun[] = [];
    if (patterns.length === 0) {
      this.texts = new Map();
      return records;
    }
    const pace = pacer(unwatchedTask().signal);
    const kept = new Map<RunRecord, string>();
    let room = CHARACTERS_KEPT;
    for (let start = 0; start < records.length; start += RUNS_A_READ) {
      for (const [record, text] of await this.read(records.slice(start, start + RUNS_A_READ))) {
        room -= text.length;
        if (room >= 0) kept.set(record, text);
        const summary = summaryOf(record);
        const beyond = patterns.filter((pattern) => !pattern.test(summary));
        if (beyond.every((pattern) => pattern.test(text)))
          found.push(beyond[0] ? { ...record, excerpt: excerptOf(text, beyond[0]) } : record);
        await pace();
      }
    }
    this.texts = kept;
    return found;
  }

  private async read(records: readonly RunRecord[]): Promise<[RunRecord, string][]> {
    const { texts } = this;
    const unread = records.filter((record) => !texts.has(record));
    const blobs = unread.length > 0 ? await this.store.readBlobs(unread.map(({ id }) => id)) : [];
    return records.map((record) => [
      record,
      texts.get(record) ?? textOf(blobs[unread.indexOf(record)]),
    ]);
  }
}
