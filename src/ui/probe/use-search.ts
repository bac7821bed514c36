import { useEffect, useState } from 'react';
import { messageOf } from '../../core/text';
import type { FoundRun } from '../../workspace/probes';
import { call } from '../data/workspace';

/** A search rests after finding this many more, so that a common word does not load all history. */
const FOUND_AT_A_TIME = 1000;

interface Findings {
  words: string;
  found: FoundRun[];
  /** How many of the latest runs have been looked through. */
  searched: number;
  cursor?: string;
  state: 'searching' | 'stopped' | 'done';
  /** The search rests once it has found this many. */
  enough: number;
  error?: string;
}

export interface Search extends Findings {
  stop: () => void;
  resume: () => void;
}

function begin(words: string): Findings {
  const state = words.trim() ? 'searching' : 'done';
  return { words, found: [], searched: 0, state, enough: FOUND_AT_A_TIME };
}

/** Searches the history from the newest run back, a step at a time, and shows each step's finds. */
export function useSearch(words: string): Search {
  const [findings, setFindings] = useState(() => begin(words));
  if (findings.words !== words) setFindings(begin(words));

  useEffect(() => {
    if (findings.state !== 'searching') return;
    // A step that comes back after a cancel, or after other words were typed, is dropped.
    const settle = (next: Partial<Findings>): void =>
      setFindings((current) => (current === findings ? { ...findings, ...next } : current));
    call((api) => api.probes.search(findings.words, findings.cursor)).then(
      ({ found: more, searched, next }) => {
        const found = [...findings.found, ...more];
        const state = !next ? 'done' : found.length >= findings.enough ? 'stopped' : 'searching';
        settle({ found, searched: findings.searched + searched, cursor: next, state });
      },
      (error: unknown) => settle({ state: 'stopped', error: messageOf(error) }),
    );
  }, [findings]);

  return {
    ...findings,
    stop: () => setFindings((now) => (now.state === 'done' ? now : { ...now, state: 'stopped' })),
    resume: () =>
      setFindings((now) => ({
        ...now,
        state: 'searching',
        enough: now.found.length + FOUND_AT_A_TIME,
        error: undefined,
      })),
  };
}
