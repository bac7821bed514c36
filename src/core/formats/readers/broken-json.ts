import type { Pass } from '../pass';
import { Refusal } from '../refusal';
import type { SyntaxFault } from '../text/json-excerpt';

const NAMES_CI = /["'](ci_out|ci|responses)["']\s*:/g;

/** Words a fault to follow its place, as in "At line 3, …". */
function describeFault({ column, problem }: SyntaxFault): string {
  if (!problem) return 'the JSON ends before it is complete';
  const clause = problem[0]!.toLowerCase() + problem.slice(1).replace(/\.$/, '');
  return `the JSON is not valid${column ? ` at column ${column}` : ''}: ${clause}`;
}

/** Makes the refusal of a fault that no skipping gets past. */
export function refusalOfFault(pass: Pass, fault: SyntaxFault): Refusal {
  pass.line = fault.line;
  let remedy = '';
  if (!fault.problem) remedy = ' Copy or export it again, to the end.';
  else if (pass.choices.skipBadRows)
    remedy = ' Correct it: it cannot be skipped, since it is unclear which rows it spoils.';
  const message = `At ${pass.place}, ${describeFault(fault)}.${remedy}`;
  return new Refusal(message, undefined, pass.line);
}

/** Refuses or skips text that does not parse. The fault is sought only if it will be shown. */
export function badJson(pass: Pass, findFault: () => SyntaxFault, rows: number = 1): void {
  const fault = pass.namesNextBadRow ? findFault() : undefined;
  if (fault) pass.line = fault.line;
  pass.lateFacts.isUnderstood = true;
  pass.badRow(fault ? describeFault(fault) : '');
  pass.skippedRows += rows - 1;
}

/** Whether an item that does not parse plainly holds one row, no more and no less. */
export function isOneRow(text: string): boolean {
  const item = text.trim();
  if (!/["'[\]{}:]/.test(item)) return !/\S\s+\S/.test(item);
  return /^\{[^]*\}$/.test(item) && rowsIn(item) === 1 && !/[},]\s*\{/.test(item);
}

/** Counts the rows in broken text, by how often it has its own first key or one that a row has once. */
export function rowsIn(text: string): number {
  const [opening] = /\{\s*(["'])[^"'\r\n]+\1\s*:/.exec(text) ?? [];
  const openings = opening ? text.split(opening).length - 1 : 0;
  const keys = [...text.matchAll(NAMES_CI)].map(([, key]) => key);
  const firstKeys = keys.filter((key) => key === keys[0]);
  return Math.max(1, openings, firstKeys.length, text.split(/\}\s*\{/).length);
}
