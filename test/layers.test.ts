import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint({ overrideConfig: tseslint.configs.disableTypeChecked });

test.each([
  ['src/core/a/b.ts', "export * from '../../io/x';", false],
  ['src/core/a/b.ts', 'export const now = Date.now();', false],
  ['src/io/a/b.ts', "export * from '../../worker/x';", false],
  ['src/worker/b.ts', "export * from '../ui/x';", false],
  ['src/cli/b.ts', "export * from '../worker/x';", false],
  ['src/ui/a/b.ts', "export * from '../../io/x';", false],
  ['src/io/a/b.ts', "export * from '../../workspace/series';", false],
  ['src/workspace/series/b.ts', "export * from '../../worker/client';", false],
  ['src/workspace/series/b.ts', "export * from 'node:fs';", false],
  ['src/workspace/series/b.ts', "export * from '../rules/replays';", false],
  ['src/workspace/series/a/b.ts', "export * from '../../rules/replays';", false],
  ['src/workspace/b.ts', "export * from './rules/replays';", false],
  ['src/worker/b.ts', "export * from '../workspace/rules/replays';", false],
  ['src/cli/b.ts', "export * from '../workspace/rules/replays';", false],
  ['src/ui/a/b.ts', "export * from '../../workspace/rules';", false],
  ['src/ui/a/b.ts', "export type * from '../../workspace/rules/replays';", false],
  ['src/ui/a/b.ts', "export * from '../../worker/main';", false],
  ['src/workspace/series/b.ts', "export * from '../rules';", true],
  ['src/workspace/series/b.ts', "export * from '../../core/rules/rule';", true],
  ['src/cli/b.ts', "export * from '../workspace/suites';", true],
  ['src/ui/a/b.ts', "export type * from '../../workspace/rules';", true],
  ['src/ui/a/b.ts', "export * from '../../worker/client';", true],
  ['src/cli/b.ts', "export * from '../io/x';", true],
])('in %s, "%s" is allowed: %s', async (filePath, code, allowed) => {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(
    allowed ? [] : [expect.stringContaining('no-restricted')],
  );
});
