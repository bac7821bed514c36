import { readFileSync } from 'node:fs';

export function vectors(name) {
  return readFileSync(`test/fixtures/vectors/${name}.jsonl`, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
