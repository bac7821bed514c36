import { cpSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { APP } from './static-host';

/** By MDN's data, Chrome 120, Firefox 125 or Safari 17.4 lacks each of these. `#` is `.prototype.`. */
const TOO_NEW = `
  Array.fromAsync Atomics.pause Atomics.waitAsync Error.captureStackTrace Error.isError
  JSON.rawJSON JSON.isRawJSON Math.f16round Math.sumPrecise Promise.try RegExp.escape
  Intl.DurationFormat Float16Array Temporal DisposableStack AsyncDisposableStack
  ArrayBuffer#resize Date#toTemporalInstant Map#getOrInsert Map#getOrInsertComputed
  WeakMap#getOrInsert WeakMap#getOrInsertComputed
  Set#union Set#intersection Set#difference Set#symmetricDifference Set#isSubsetOf
  Set#isSupersetOf Set#isDisjointFrom
  Iterator#map Iterator#filter Iterator#take Iterator#drop Iterator#flatMap Iterator#reduce
  Iterator#toArray Iterator#forEach Iterator#some Iterator#every Iterator#find Iterator
  Uint8Array.fromBase64 Uint8Array.fromHex Uint8Array#toBase64 Uint8Array#toHex
  WebAssembly.Suspending WebAssembly.promising
  Blob#bytes Request#bytes Response#bytes ReadableStream.from ReadableStream#values
  URL.parse URLPattern ClipboardItem Clipboard#read Clipboard#write QuotaExceededError
  requestIdleCallback cancelIdleCallback scheduler navigation cookieStore EditContext Highlight
  showOpenFilePicker showSaveFilePicker showDirectoryPicker FileSystemFileHandle#createWritable
  Document#startViewTransition Element#currentCSSZoom Element#moveBefore
  Selection#getComposedRanges IDBObjectStore#getAllRecords IDBIndex#getAllRecords
  Navigator#gpu Navigator#deviceMemory Navigator#userAgentData
  WorkerNavigator#gpu WorkerNavigator#deviceMemory WorkerNavigator#permissions
`;

function forget(names) {
  for (const name of names) {
    const path = name.replace('#', '.prototype.').split('.');
    const last = path.pop();
    delete path.reduce((owner, key) => owner?.[key], globalThis)?.[last];
  }
  delete ReadableStream.prototype[Symbol.asyncIterator];
}

/**
 * Copies the built app so that its page and workers lose what the oldest browsers lack. Playwright's
 * init scripts do not reach a worker, so each script starts by deleting those things.
 */
export function copyForOldestBrowser(): string {
  const folder = mkdtempSync(join(tmpdir(), 'waver-oldest-'));
  cpSync(APP, folder, { recursive: true });
  const prelude = `(${forget})(${JSON.stringify(TOO_NEW.trim().split(/\s+/))});\n`;
  for (const name of readdirSync(folder, { recursive: true })) {
    const path = join(folder, name);
    if (name.endsWith('.js')) writeFileSync(path, prelude + readFileSync(path, 'utf8'));
    if (name.endsWith('.css'))
      writeFileSync(path, readFileSync(path, 'utf8').replaceAll('field-sizing:', '--unknown:'));
  }
  return folder;
}
