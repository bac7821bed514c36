import { checkNesting } from '../limits';
import { parsePath, spotsAt, valuesAt } from '../readers/json-path';
import type { JsonSink } from '../readers/json-sink';
import { quotePath, Refusal } from '../refusal';
import type { Collector } from '../table/collector';
import { fieldsOf } from './fields';
import { nameFields, PointedRecords } from './pointed-records';
import { OUTERMOST } from './roles';

/** Reads each record of some JSON by the fields that were pointed at, whatever its shape. */
export class PointedJson implements JsonSink {
  /** The keys that lead to the records, unless the path also picks items of a list. */
  readonly recordsPath?: string[];
  private readonly path: string;
  private readonly steps: string[];
  private readonly records: PointedRecords;
  private isFound = false;
  /** The first document without records is kept, to say what it has instead. */
  private missed?: unknown;

  constructor(private readonly collector: Collector) {
    this.path = collector.pass.choices.jsonPath || OUTERMOST;
    this.steps = parsePath(this.path);
    if (!this.steps.some((step) => /^(\*|-?\d+)$/.test(step))) this.recordsPath = this.steps;
    this.records = new PointedRecords(collector);
  }

  document(value: unknown): void {
    const { pass } = this.collector;
    checkNesting(value, 1);
    const found = valuesAt(value, this.steps);
    if (found.length === 0 || found.some((record) => record !== undefined)) this.isFound = true;
    else {
      this.missed ??= value;
      pass.doubtRow('no records', `there are no records at ${quotePath(this.path)}`);
    }
    const take = (record: unknown) => record !== undefined && this.records.take(record);
    const noun = found[0] === value ? undefined : 'record';
    pass.each(found, noun, take, spotsAt(value, this.steps, found));
  }

  item(value: unknown, _series?: string, depth: number = 1): void {
    checkNesting(value, depth);
    for (const record of valuesAt(value, [])) this.records.take(record);
  }

  end(format: string): string {
    if (!this.isFound && this.missed !== undefined) {
      const fields = nameFields(fieldsOf([this.missed].flat()[0]), this.path);
      const existing = fields && ` The fields are ${fields}.`;
      throw new Refusal(`There are no records at ${quotePath(this.path)}.${existing}`, 'jsonPath');
    }
    this.records.end();
    return `${format}: ${this.records.label}`;
  }
}
