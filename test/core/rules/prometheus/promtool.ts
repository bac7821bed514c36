import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PROMTOOL = process.env.PROMTOOL || 'promtool';
// A PROMTOOL that is set but does not run is a failure, never a skip.
export const missing = !process.env.PROMTOOL && spawnSync(PROMTOOL, ['--version']).status !== 0;
export const HOW_TO_RUN = 'promtool was not found. Put it on PATH, set PROMTOOL, or use .ci/run.';
if (missing) process.stderr.write(`Skipping the promtool test: ${HOW_TO_RUN}\n`);

/** What promtool objects to, if anything. */
export function complaints({ rulesFile, testsFiles }) {
  const cwd = mkdtempSync(join(tmpdir(), 'waver-promtool-'));
  try {
    return [['check', rulesFile], ...testsFiles.map((file) => ['test', file])]
      .filter(([, file]) => file)
      .map(([command, { name, text }]) => {
        writeFileSync(join(cwd, `${name}.yml`), text);
        const run = spawnSync(PROMTOOL, [command, 'rules', `${name}.yml`], {
          cwd,
          encoding: 'utf8',
        });
        return run.status === 0
          ? ''
          : `${run.error ?? ''}${run.stdout}${run.stderr}`.slice(0, 1500) + rulesFile.text;
      })
      .join('');
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
