import { spawnSync } from 'node:child_process';
import { findBrowser } from './find-browser.js';

const INSTALLERS = [
  // Debian's package brings its system libraries along, but only root may install it.
  ...(process.getuid?.() === 0 ? ['apt-get update -qq && apt-get install -y -qq chromium'] : []),
  'npx playwright install --no-shell chromium',
];

for (const installer of INSTALLERS) {
  if (findBrowser()) break;
  console.log(`No Chrome or Chromium found. Running: ${installer}`);
  spawnSync(installer, { shell: true, stdio: 'inherit' });
}

if (!findBrowser()) {
  console.error('Could not install a browser. Install Chrome or Chromium, or set CHROME_PATH.');
  process.exit(1);
}
