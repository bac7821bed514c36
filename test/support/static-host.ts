import { once } from 'node:events';
import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { findBrowser } from '../../scripts/find-browser.js';

/** No name resolves, so a download that a test fails to intercept still cannot reach the hub. */
export const LOOPBACK_ONLY = {
  launchOptions: {
    executablePath: findBrowser(),
    args: ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  },
};

export const APP = process.env.WAVER_APP ?? 'dist/app';
const SUB_PATH = '/tools/waver/';

/** A static host that has the app under a sub-path, and nothing anywhere else. */
export async function startHost(folder = APP, headers = {}) {
  const files = sirv(folder, { dev: true });
  let release = 1;
  const server = createServer((request, response) => {
    if (!request.url.startsWith(SUB_PATH)) return response.writeHead(404).end();
    response.setHeaders(new Headers(headers));
    request.url = request.url.slice(SUB_PATH.length - 1);
    if (request.url !== '/sw.js') return files(request, response);
    response.setHeader('Content-Type', 'text/javascript');
    response.end(`${readFileSync(`${folder}/sw.js`)}\n// release ${release}`);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`,
    stop: () => server.close().closeAllConnections(),
    publish: () => release++,
  };
}

/** Makes the app in `folder` a later release, whose runtime and workers have other names. */
export function makeLaterRelease(folder) {
  const names = readdirSync(`${folder}/assets`).filter((name) => /\.(js|wasm)$/.test(name));
  const renamed = (name) => name.replace(/\.\w+$/, '-2$&');
  const scripts = names.filter((name) => name.endsWith('.js')).map((name) => `assets/${name}`);
  for (const path of ['index.html', 'sw.js', 'model-runtimes.js', ...scripts]) {
    let text = readFileSync(`${folder}/${path}`, 'utf8');
    for (const name of names) text = text.replaceAll(name, renamed(name));
    writeFileSync(`${folder}/${path}`, text.replace(/revision:"/g, '$&2'));
  }
  for (const name of names)
    renameSync(`${folder}/assets/${name}`, `${folder}/assets/${renamed(name)}`);
}
