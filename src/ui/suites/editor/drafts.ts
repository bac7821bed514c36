/** Suites that are being written. Each is kept until it is saved or discarded, through a reload too. */
import { isJsonMap, parseJson } from '../../../core/json';
import type { RequestDraft, Unread } from '../../../core/probes/input/pasted-request';
import type { ProbeSettings } from '../../../core/probes/settings';
import type { SuitePrompt } from '../../../core/probes/suite';
import type { SuiteExtras } from '../../../workspace/suites';
import { createUserStore } from '../../data/user-stores';
import { warnBeforeLeaving } from '../../probe/leaving';

/** Stands for the id of a suite that has never been saved. */
export const NEW_SUITE = 'new';

// Each draft has a key of its own, so that two tabs can write two suites.
const KEY_PREFIX = 'waver-suite-draft-';
// A large suite is too slow to write at every key.
const WRITE_AFTER_MS = 250;

export interface PromptRow extends RequestDraft {
  key: number;
  /** The prompt's index in the stored suite, by which its baselines are found after an edit. */
  origin?: number;
}

export interface SuiteDraft {
  name: string;
  rows: PromptRow[];
  settings: ProbeSettings;
  unread?: Unread;
  /** A list that was pasted but not yet added. */
  pasted: string;
  /** A digest of the stored suite from which the draft began. */
  base?: string;
  /** The rest of the stored suite, which comes back with the draft if the suite is deleted. */
  extras?: SuiteExtras;
}

interface Drafts {
  drafts: Record<string, SuiteDraft | undefined>;
  /** The ids of the drafts that the browser had no room for. */
  unkept: string[];
}

let rowsMade = 0;

export function newRow(settings: SuitePrompt, origin?: number): PromptRow {
  return { key: rowsMade++, settings, origin };
}

function parseDraft(text: string): SuiteDraft | undefined {
  const stored = parseJson(text);
  if (!isJsonMap(stored) || !isJsonMap(stored.settings) || !Array.isArray(stored.rows))
    return undefined;
  const prompts = stored.rows.map(
    (row) => isJsonMap(row) && isJsonMap(row.settings) && row.settings.prompt,
  );
  if (![stored.name, stored.pasted, ...prompts].every((each) => typeof each === 'string'))
    return undefined;
  const draft = stored as unknown as SuiteDraft;
  return { ...draft, rows: draft.rows.map((row) => ({ ...row, key: rowsMade++ })) };
}

function readDrafts(): Drafts['drafts'] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX));
    return Object.fromEntries(
      keys.map((key) => [key.slice(KEY_PREFIX.length), parseDraft(localStorage.getItem(key)!)]),
    );
  } catch {
    // A browser that refuses storage has kept no draft.
    return {};
  }
}

export const useDrafts = createUserStore<Drafts>(() => ({ drafts: {}, unkept: [] }));
// What was stored is no part of the initial state, to which "Delete everything" returns.
useDrafts.setState({ drafts: readDrafts() });

const unwritten = new Set<string>();
let timer: ReturnType<typeof setTimeout> | undefined;

function writeDrafts(): void {
  const { drafts, unkept } = useDrafts.getState();
  const failed = unkept.filter((id) => !unwritten.has(id));
  for (const id of unwritten) {
    try {
      if (drafts[id]) localStorage.setItem(KEY_PREFIX + id, JSON.stringify(drafts[id]));
      else localStorage.removeItem(KEY_PREFIX + id);
    } catch {
      if (drafts[id]) failed.push(id);
    }
  }
  unwritten.clear();
  useDrafts.setState({ unkept: failed });
}

addEventListener('pagehide', writeDrafts);
warnBeforeLeaving(useDrafts, ({ unkept }) => unkept.length > 0);

/** Keeps a draft or, given none, forgets it. */
export function keepDraft(id: string, draft: SuiteDraft | undefined): void {
  // A stored draft that this tab has never seen is being written in another.
  if (!draft && !useDrafts.getState().drafts[id]) return;
  useDrafts.setState(({ drafts }) => ({ drafts: { ...drafts, [id]: draft } }));
  unwritten.add(id);
  clearTimeout(timer);
  if (draft) timer = setTimeout(writeDrafts, WRITE_AFTER_MS);
  else writeDrafts();
}
