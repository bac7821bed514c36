import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const DIRECTION =
  'Imports run one way: ui -> worker -> workspace -> io -> core, and cli -> workspace.';
const folders = (...names) => ({ regex: `^(\\.\\./)+(${names.join('|')})/`, message: DIRECTION });
const nodeOnly = { regex: '^node:', message: 'Only the command runs in Node.' };
const viewsOnly = {
  regex: '^(react|react-dom|recharts|zustand|radix-ui)(/|$)',
  message: 'View libraries belong in src/ui.',
};
const FEATURES = readdirSync(new URL('src/workspace', import.meta.url), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);
// The path starts outside the workspace, in one of its features, or at its top.
const pastEntryFile = (start) => ({
  regex: `^${start}(${FEATURES.join('|')})/`,
  message: 'Import a feature through its entry file, index.ts.',
});
const intoFeature = pastEntryFile('(\\.\\./)+workspace/');
const layer = (name, patterns) => ({
  files: [`src/${name}/**`],
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});

const PURE = 'The core is pure: pass it in as a parameter.';
const IMPURE_GLOBALS = [
  ...['window', 'document', 'navigator', 'self', 'process', 'fetch', 'indexedDB'],
  ...['localStorage', 'performance', 'crypto', 'setTimeout', 'setInterval'],
];

export default defineConfig(
  globalIgnores(['dist', 'test-results']),
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/explicit-module-boundary-types': 'error',
    },
  },
  { files: ['src/ui/**'], extends: [reactHooks.configs.flat.recommended] },
  layer('core', [folders('io', 'workspace', 'worker', 'ui', 'cli'), nodeOnly, viewsOnly]),
  layer('io', [folders('workspace', 'worker', 'ui', 'cli'), nodeOnly, viewsOnly]),
  layer('workspace', [
    folders('worker', 'ui', 'cli'),
    pastEntryFile('(\\.\\.?/)+'),
    nodeOnly,
    viewsOnly,
  ]),
  layer('worker', [folders('ui', 'cli'), intoFeature, nodeOnly, viewsOnly]),
  layer('cli', [folders('worker', 'ui'), intoFeature, viewsOnly]),
  layer('ui', [
    folders('cli'),
    intoFeature,
    { ...folders('io', 'workspace'), allowTypeImports: true },
    {
      regex: '^(\\.\\./)+worker/(?!client$)',
      allowTypeImports: true,
      message: 'The page reaches the worker through its client.',
    },
    nodeOnly,
  ]),
  {
    files: ['src/core/**'],
    rules: {
      'no-restricted-globals': [
        'error',
        ...IMPURE_GLOBALS.map((name) => ({ name, message: PURE })),
      ],
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: PURE },
        { object: 'Date', property: 'now', message: PURE },
      ],
      'no-restricted-syntax': [
        'error',
        { selector: "NewExpression[callee.name='Date'][arguments.length=0]", message: PURE },
      ],
    },
  },
);
