import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Packs the built package, and installs it in `folder` as a user would. */
export function installPacked(folder: string): void {
  // A copy without scripts, so that no version of npm can rebuild under the other tests.
  const copy = join(folder, 'package');
  const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
  cpSync('dist', join(copy, 'dist'), { recursive: true });
  writeFileSync(join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  writeFileSync(join(folder, 'package.json'), '{}');
  const npm = (...args) =>
    execFileSync('npm', [...args, '--silent'], { cwd: folder, encoding: 'utf8' });
  npm('install', '--offline', '--no-audit', `./${npm('pack', '--ignore-scripts', copy).trim()}`);
}
