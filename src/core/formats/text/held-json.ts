/** Deals with JSON that a cell or a field holds as text. */
import { isContainer } from '../../json';
import { parseLoosely } from './loose-json';

const ENCODED_TWICE = /^"(\[\s*)?\{\s*\\".*"$/s;
const HOLLOW = /^\s*(\{\s*\}|\[\s*\])\s*$/;

/** An export that writes its cells as JSON encodes those again that were JSON text already. */
export function encodedOnce(value: unknown): unknown {
  const isTwice = typeof value === 'string' && ENCODED_TWICE.test(value);
  return isTwice ? (parseLoosely(value) ?? value) : value;
}

/** Whether a value is an empty object or list, which logs write for what they did not keep. */
export function isHollow(value: unknown): boolean {
  if (typeof value === 'string') return HOLLOW.test(value);
  return isContainer(value) && Object.keys(value).length === 0;
}
