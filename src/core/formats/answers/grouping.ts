import type { Episodes } from '../../episodes/columns';
import type { JsonObject } from '../../json';
import { digest } from '../../probes/identity';
import { conversationOf } from '../../probes/request';
import { formatCount, plural } from '../../text';
import { MOST_ANSWERS } from '../cells/recorded-answers';
import type { TimeReader } from '../cells/times';
import { checkLimit } from '../limits';
import { quote } from '../refusal';
import { characterCount, INPUT_ROW, sizeOf } from '../shapes/recorded-rows';
import type { Collector } from '../table/collector';
import { describeBadCell } from '../table/columns';
import { objectWriter } from '../table/object-rows';
import { DEFAULT_SERIES } from '../table/table';
import type { RecordedAnswers } from '../types';
import type { LoggedAnswer } from './logged-answer';
import { detached, keptReply, responsesOf, type KeptReply } from './replies';
import { Splitting } from './splitting';

// V8 hashes a longer string by its length alone, so a map of such keys would be searched one by one.
const LONGEST_KEY = 16_000;

type Question = Pick<RecordedAnswers, 'prompt' | 'messages' | 'hasNoPrompt'>;

const NO_QUESTION: Question = { prompt: '', hasNoPrompt: true };

/** What one model said to one prompt, on one day or in one run if the answers are split. */
interface Group {
  model: string;
  question: Question;
  replies: KeptReply[];
  /** The positions of its answers among the numbers that were logged with them. */
  measuredRows: number[];
  /** The earliest time of its answers, or NaN if none has a time. */
  time: number;
  /** It is null once two rows have disagreed on it. */
  expected?: RecordedAnswers['expected'] | null;
  /** The first value that was seen of each setting. */
  settings?: Record<string, string>;
}

/** Returns undefined if the log does not tell what was asked. An id can stand for the prompt. */
function questionOf({ prompt, messages, group }: LoggedAnswer): Question | undefined {
  const asked = messages?.length ? conversationOf(messages) : undefined;
  const text = (prompt?.trim() ? prompt : asked?.prompt || group)?.normalize();
  if (asked?.messages) return { prompt: text ?? '', messages: asked.messages };
  return text ? { prompt: text } : undefined;
}

/** The values are added up in sorted order, since rounding would let the order of rows show. */
function meanOf(values: number[]): number | null {
  if (values.length === 0) return null;
  const sorted = Float64Array.from(values).sort();
  const lowest = sorted[0]!;
  return lowest + sorted.reduce((sum, value) => sum + (value - lowest), 0) / sorted.length;
}

/** A quick failure would pass for a fast model, so failed calls are left out, as in a probe. */
function meanLatency(replies: readonly KeptReply[]): number | null {
  const latencies = replies.flatMap(({ details }) =>
    details?.status === 'failed' ? [] : (details?.latencyMs ?? []),
  );
  const mean = meanOf(latencies);
  return mean && Math.round(mean);
}

/**
 * Groups logged answers by model and prompt into recorded answers, in order of first appearance.
 * Nothing that is scored depends on the order in which a group's answers came.
 */
export class AnswerGrouping {
  private readonly groups = new Map<unknown, Group>();
  private readonly models = new Set<string>();
  private readonly splitting: Splitting;
  private readonly counts = { replies: 0, cached: 0, cutOff: 0, graded: 0, failing: 0 };

  constructor(
    private readonly collector: Collector,
    private readonly times: TimeReader,
  ) {
    this.splitting = new Splitting(collector.pass);
  }

  /**
   * Takes an answer from the place that the pass is at, which any message about it names.
   * `measuredRow` is its position in the numbers that `finish` will be given.
   */
  add(answer: LoggedAnswer, measuredRow?: number): void {
    const time = this.times.read(answer.time);
    if (typeof time === 'string')
      return this.collector.pass.badRow(describeBadCell('the time', answer.time, time));
    const group = this.groupOf(answer, time);
    if (!group) return;
    this.collector.pass.lateFacts.isUnderstood = true;
    if (time < group.time || Number.isNaN(group.time)) group.time = time;
    const { lastAnswered } = this.collector.pass;
    if (time > (lastAnswered.get(group.model) ?? -Infinity)) lastAnswered.set(group.model, time);
    if (measuredRow !== undefined) group.measuredRows.push(measuredRow);
    this.expect(group, answer.expected);
    if (answer.settings) this.compareSettings(group, answer.settings);
    // A call that gave no reply at all counts as a blank one.
    for (const logged of answer.replies.length > 0 ? answer.replies : [{}]) {
      const reply = keptReply(logged);
      this.reserve(sizeOf(reply.response) + sizeOf(reply.details?.error));
      group.replies.push(reply);
      this.counts.replies++;
      if (logged.cached) this.counts.cached++;
      if (reply.details?.cutOff) this.counts.cutOff++;
      if (logged.passed !== undefined) this.counts.graded++;
      if (logged.passed === false) this.counts.failing++;
    }
  }

  /** Each column of `measured` becomes a metric: its mean over a group's answers. */
  finish(measured?: Episodes): void {
    this.splitting.settle();
    const { table, rows } = this.collector.recorded;
    const write = objectWriter(table);
    for (const { model, question, replies, measuredRows, time, expected } of this.groups.values()) {
      const row = { ...question, ...responsesOf(replies), expected: expected ?? undefined };
      write(
        {
          time: Number.isNaN(time) ? null : new Date(time).toISOString(),
          latency_ms: meanLatency(replies),
          ...this.meansOf(measured, measuredRows),
          [INPUT_ROW]: rows.push(row) - 1,
        },
        model,
      );
    }
    this.explain();
    this.groups.clear();
  }

  private groupOf(answer: LoggedAnswer, time: number): Group | undefined {
    const model = answer.model?.trim() ? answer.model.normalize() : DEFAULT_SERIES;
    const question = questionOf(answer);
    let key: unknown = this.groups.size;
    if (question) {
      const part = this.splitting.partOf(time, answer.run);
      if (part === undefined) return undefined;
      const conversation = question.messages && digest(question.messages);
      const text = JSON.stringify([model, part, answer.group, conversation, question.prompt]);
      key = text.length > LONGEST_KEY ? digest([text]) : text;
    }
    const known = this.groups.get(key);
    if (known) return known;
    const group: Group = {
      model: detached(model),
      question: question ? { ...question, prompt: detached(question.prompt) } : NO_QUESTION,
      replies: [],
      measuredRows: [],
      time,
    };
    checkLimit('episodes', this.groups.set(key, group).size);
    checkLimit('series', this.models.add(model).size);
    this.reserve(characterCount({ ...group.question, responses: [] }));
    return group;
  }

  private expect(group: Group, expected: LoggedAnswer['expected']): void {
    if (expected === undefined || group.expected === null || expected === group.expected) return;
    if (group.expected === undefined) {
      group.expected = typeof expected === 'string' ? detached(expected) : expected;
      return this.reserve(sizeOf(expected));
    }
    if (digest([expected]) === digest([group.expected])) return;
    group.expected = null;
    this.collector.pass.doubtRow(
      'expected',
      `${quote(group.question.prompt)} has another expected answer than before, so its answers were not checked against either`,
    );
  }

  private compareSettings(group: Group, settings: Record<string, string>): void {
    const known = (group.settings ??= {});
    for (const [name, value] of Object.entries(settings)) {
      const first = known[name];
      if (first === undefined) this.reserve(sizeOf((known[name] = detached(value))));
      else if (first !== value && Number(first) !== Number(value)) {
        this.collector.pass.doubtRow(
          `setting ${name}`,
          `${quote(group.question.prompt)} was asked with ${quote(value)} for ${quote(name)}, and before with ${quote(first)}. Those answers were taken together, so their CI may show that difference and not an unsteady model. To keep them apart, give each its own name in a column "model"`,
        );
      }
    }
  }

  private meansOf(measured: Episodes | undefined, rows: readonly number[]): JsonObject {
    const means = [...(measured?.columns ?? [])].map(([name, column]): [string, number | null] => {
      const values = rows.map((row) => column[row]!).filter((value) => !Number.isNaN(value));
      return [name, meanOf(values)];
    });
    return Object.fromEntries(means);
  }

  private reserve(size: number): void {
    checkLimit('answers', (this.collector.recorded.size += size));
  }

  private explain(): void {
    const { pass } = this.collector;
    const { replies, cached, cutOff, graded, failing } = this.counts;
    const ofAll = (count: number): string =>
      `${formatCount(count)} of ${plural(replies, 'answer')}`;
    if (failing > 0) {
      pass.warn(
        `${formatCount(failing)} of ${plural(graded, 'graded result')} failed the tool's own assertions or scores. CI does not count that: it measures whether answers are steady, and a wrong answer can be.`,
      );
    }
    if (cached > 0) {
      pass.warn(
        `${ofAll(cached)} came from a cache. A cached reply repeats an earlier one, so the model may look steadier than it is. Ask again with caching turned off.`,
      );
    }
    if (cutOff > 0) {
      pass.warn(
        `${ofAll(cutOff)} ${cutOff === 1 ? 'was' : 'were'} cut off. Only the text up to the cut is scored, so a higher token cap may change the result.`,
      );
    }
    const large = [...this.groups.values()].filter((group) => group.replies.length > MOST_ANSWERS);
    if (large.length === 0) return;
    const { question, replies: all } = large[0]!;
    const others =
      large.length > 1
        ? `, and so with ${plural(large.length - 1, 'other prompt')} of over ${MOST_ANSWERS}`
        : '';
    pass.warn(
      `${quote(question.prompt)} has ${formatCount(all.length)} answers. An even sample of ${MOST_ANSWERS} was scored and kept${others}. A rare answer may be missing from it.`,
      !pass.choices.split && this.splitting.isPossible ? 'split' : undefined,
    );
  }
}
