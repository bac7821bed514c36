import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';

const APP = process.env.WAVER_APP ?? 'dist/app';
const STATIC_IMPORT = /\b(?:from|import)\s*["']\.\/([^"']+\.js)["']/g;

const read = (path) => readFileSync(join(APP, path), 'utf8');
const assets = () => readdirSync(join(APP, 'assets'));

/** The scripts that the page names and those of any `views`, with all that they import statically. */
function firstLoad(...views) {
  const named = read('index.html').matchAll(/"\.\/assets\/([^"]+\.js)"/g);
  const names = new Set(Array.from(named, ([, name]) => name));
  for (const view of views)
    names.add(assets().find((name) => name.startsWith(view) && name.endsWith('.js')));
  for (const name of names) {
    for (const [, imported] of read(`assets/${name}`).matchAll(STATIC_IMPORT)) names.add(imported);
  }
  return [...names].map((name) => read(`assets/${name}`));
}

test.each([
  ['the start', []],
  ['the overview', ['OverviewScreen']],
  ['#/probe', ['ProbeScreen']],
  ['#/probe without an endpoint', ['ProbeScreen', 'ChatStart']],
])('the first load of %s is at most 150 kB of gzipped script', (_, views) => {
  const bytes = firstLoad(...views).reduce((sum, script) => sum + gzipSync(script).length, 0);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThanOrEqual(150_000);
});

test.each([
  ['recharts', 'recharts-wrapper'],
  ['CodeMirror', 'cm-announced'],
  ['chardet', 'KOI8-R'],
  ['zod', 'unrecognized_keys'],
])('%s is built, but is not in the first load', (_, mark) => {
  const scripts = assets().filter((name) => name.endsWith('.js'));
  expect(scripts.some((name) => read(`assets/${name}`).includes(mark))).toBe(true);
  for (const screen of ['ProbeScreen', 'OverviewScreen'])
    expect(firstLoad(screen).some((script) => script.includes(mark))).toBe(false);
});

const MEANING_RUNTIME = [/^meaning-worker-.*\.js$/, /^ort-wasm-.*\.wasm$/];

test('the runtime of the meaning model lies in two files, which only adding the model fetches', () => {
  const runtime = assets().filter((name) => MEANING_RUNTIME.some((kind) => kind.test(name)));
  expect(runtime).toHaveLength(2);
  for (const name of runtime) {
    expect(read('index.html') + read('sw.js') + firstLoad('ProbeScreen')).not.toContain(name);
    expect(read('model-runtimes.js')).toContain(name);
  }
  const scripts = assets().filter((name) => name.endsWith('.js'));
  for (const mark of ['onnxruntime', 'post_processor']) {
    expect(scripts.filter((name) => read(`assets/${name}`).includes(mark))).toEqual([runtime[0]]);
  }
  expect(read(`assets/${runtime[0]}`)).not.toMatch(/jsdelivr|unpkg|cdnjs/);
  expect(firstLoad('ProbeScreen').join()).not.toContain('model_quint8');
});

const CHAT_RUNTIME = [/^chat-worker-.*\.js$/, /^(compat-)?wllama-.*\.(js|wasm)$/];

test('the runtime of the chat model lies in files that only adding a model fetches', () => {
  const runtime = assets().filter((name) => CHAT_RUNTIME.some((kind) => kind.test(name)));
  expect(runtime).toHaveLength(4);
  for (const name of runtime) {
    expect(read('index.html') + read('sw.js') + firstLoad('ProbeScreen')).not.toContain(name);
    expect(read('model-runtimes.js')).toContain(name);
  }
  const others = assets().filter((name) => name.endsWith('.js') && !runtime.includes(name));
  expect(others.filter((name) => read(`assets/${name}`).includes('wllama_start'))).toEqual([]);
});

test('the service worker keeps every asset but those runtimes and the fonts of other alphabets', () => {
  const worker = read('sw.js');
  const left = assets().filter((name) => !worker.includes(name));
  const spared = [...MEANING_RUNTIME, ...CHAT_RUNTIME, /^inter-(?!latin-wght).*\.woff2$/];
  expect(left.filter((name) => !spared.some((kind) => kind.test(name)))).toEqual([]);
});
