import './without-eval';
import { expose } from 'comlink';
import { serveInBrowser } from '../io/models/in-browser';
import { indexedDbBackend } from '../io/storage/backend';
import { newId } from '../io/storage/ids';
import { browserTabs } from '../io/storage/tabs';
import { createApi } from '../workspace/api';
import { openModels } from '../workspace/models';
import { runOutbox } from '../workspace/outbox';
import { keepPruning } from '../workspace/retention';
import { chatRuntime } from './chat-runtime';
import { meaningRuntime } from './meaning-runtime';
import { letTasksCross } from './task-transfer';
import { openWorkspace } from '../workspace/workspace';

const NAME = 'waver';
const MODELS = 'waver-models';
const LOOK_FOR_ROOM_MS = 1000;

/** What the worker posts while it migrates stored data, before its greeting. */
export interface MigrationProgress {
  migrated: number;
}

/** What the worker posts once it takes calls. */
export interface Greeting {
  /** The worker holds this lock for as long as it lives, since no event tells a page that its worker died. */
  lifeLock?: string;
}

function holdLifeLock(): Promise<Greeting> {
  const lifeLock = `${NAME}/worker/${newId()}`;
  return new Promise<Greeting>((resolve, reject) => {
    const holdForEver = (): Promise<never> => new Promise(() => resolve({ lifeLock }));
    navigator.locks.request(lifeLock, holdForEver).catch(reject);
  }).catch(() => ({}));
}

async function start(): Promise<void> {
  letTasksCross();
  const report = (migrated: number): void =>
    self.postMessage({ migrated } satisfies MigrationProgress);
  const [opened, models] = await Promise.all([
    openWorkspace(indexedDbBackend(NAME), browserTabs(NAME), Date.now, report),
    openModels(indexedDbBackend(MODELS), browserTabs(MODELS), {
      chat: chatRuntime,
      meaning: meaningRuntime,
    }),
  ]);
  const workspace = { ...opened, models, entailer: models.entailer };
  serveInBrowser(models.chat);
  expose(createApi(workspace));
  runOutbox(workspace).catch(reportError);
  keepPruning(workspace);
  setInterval(() => void workspace.store.lookForRoom(), LOOK_FOR_ROOM_MS);
  self.postMessage(await holdLifeLock());
}

start().catch(reportError);
