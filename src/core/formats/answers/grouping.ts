import type { Collector } from '../table/collector';
import { objectWriter } from '../table/object-rows';
import { INPUT_ROW } from '../shapes/recorded-rows';
import type { LoggedAnswer } from './logged-answer';

/** Groups logged answers by model and prompt into recorded answers, in order of first appearance. */
export class AnswerGrouping {
  private readonly groups = new Map<unknown, LoggedAnswer>();

  constructor(private readonly collector: Collector) {}

  add(answer: LoggedAnswer): void {
    const { model, prompt, messages, group } = answer;
    const hasQuestion = (prompt ?? messages ?? group) !== undefined;
    const key = hasQuestion ? JSON.stringify([model, prompt, messages, group]) : answer;
    const earlier = this.groups.get(key);
    if (earlier) earlier.replies.push(...answer.replies);
    else this.groups.set(key, answer);
  }

  finish(): void {
    const { table, rows } = this.collector.recorded;
    const write = objectWriter(table);
    for (const { model, time, prompt = '', messages, expected, replies } of this.groups.values()) {
      const responses = replies.map(({ reply = '' }) => reply);
      const row = rows.push({ prompt, messages, expected, responses }) - 1;
      write({ time: time ?? null, [INPUT_ROW]: row }, model);
    }
  }
}
