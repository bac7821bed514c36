import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Linter } from 'eslint';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { APP } from './support/static-host';

const read = (path) => readFileSync(join(APP, path), 'utf8');

test('the check for old browsers keeps to the syntax of 2009', () => {
  const languageOptions = { ecmaVersion: 5, sourceType: 'script' };
  expect(new Linter().verify(read('start-check.js'), { languageOptions })).toEqual([]);
});

// One library's types can bring in `esnext` for every file, and `tsc` then passes any built-in.
test('the source is type-checked against the built-ins of ES2023 and no later ones', () => {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, '.');
  const files = ts.createProgram(fileNames, options).getSourceFiles();
  const editions = files.flatMap(
    ({ fileName }) => /^lib\.(es\w+)\.d\.ts$/.exec(basename(fileName))?.[1] ?? [],
  );
  expect(editions.filter((edition) => edition > 'es2022' && edition !== 'es5')).toEqual(['es2023']);
}, 120_000);

test('the build rewrites light-dark(), which Chrome 120 and Safari 17.4 lack', () => {
  const sheets = readdirSync(join(APP, 'assets')).filter((name) => name.endsWith('.css'));
  const css = sheets.map((name) => read(`assets/${name}`)).join();
  expect(css).toContain('--canvas:');
  expect(css).not.toContain('light-dark(');
});

// zod tries `new Function` as it loads, which Firefox reports as a breach of the page's policy.
test('zod stays in the worker, where it is told not to compile', () => {
  const scripts = readdirSync(join(APP, 'assets')).filter((name) => name.endsWith('.js'));
  const withZod = scripts.filter((name) => read(`assets/${name}`).includes('unrecognized_keys'));
  expect(withZod).toEqual([expect.stringMatching(/^main-/)]);
});
