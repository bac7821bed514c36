import { readFileSync } from 'node:fs';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin, type UserConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

// The build's targets and the notice in index.html come from this list. public/start-check.js
// recognises these versions by their features, and test/support/oldest-browser.ts imitates them.
const OLDEST_BROWSERS = ['Chrome 120', 'Firefox 125', 'Safari 17.4'];

// Endpoints and webhooks are typed in by the user, so connections cannot be listed in advance.
const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "connect-src 'self' http: https:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

// Built pages only: the development server needs an inline script for hot reloading.
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    {
      tag: 'meta',
      attrs: { 'http-equiv': 'Content-Security-Policy', content: CONTENT_SECURITY_POLICY },
      injectTo: 'head-prepend',
    },
  ],
};

// These files run a model. They are fetched with the model, and never by those who do not want it.
const RUNTIME_PREFIXES = {
  meaning: ['assets/meaning-worker-', 'assets/ort-wasm-'],
  chat: ['assets/chat-worker-', 'assets/wllama-'],
  'chat-compat': ['assets/chat-worker-', 'assets/compat-wllama-'],
};
// Both builds of wllama give their files the same names, and a browser needs only one build.
const assetFileNames = ({ originalFileNames }: { originalFileNames: string[] }): string =>
  `assets/${originalFileNames.some((path) => path.includes('wllama-compat')) ? 'compat-' : ''}[name]-[hash][extname]`;
const RUNTIMES_SCRIPT = 'model-runtimes.js';

const modelRuntimes: Plugin = {
  name: 'model-runtimes',
  apply: 'build',
  enforce: 'post',
  generateBundle(_, bundle) {
    const files = Object.entries(RUNTIME_PREFIXES).map(([model, prefixes]) => [
      model,
      Object.keys(bundle).filter((name) => prefixes.some((prefix) => name.startsWith(prefix))),
    ]);
    const script = readFileSync(new URL(`src/worker/${RUNTIMES_SCRIPT}`, import.meta.url), 'utf8');
    const source = `{\nconst RUNTIME_FILES = ${JSON.stringify(Object.fromEntries(files))};\n${script}}\n`;
    this.emitFile({ type: 'asset', fileName: RUNTIMES_SCRIPT, source });
  },
};

// Answers for the app's own files and nothing else, so model and webhook requests pass it by.
const serviceWorker = VitePWA({
  registerType: 'prompt',
  injectRegister: false,
  manifest: false,
  workbox: {
    globPatterns: ['**/*.{html,js,css,svg,json}', '**/inter-latin-wght-*.woff2'],
    globIgnores: [
      RUNTIMES_SCRIPT,
      ...Object.values(RUNTIME_PREFIXES).flatMap((prefixes) =>
        prefixes.map((start) => `${start}*`),
      ),
    ],
    importScripts: [RUNTIMES_SCRIPT],
    ignoreURLParametersMatching: [/.*/],
    // Routes live in the hash, and other pages under the same path are not ours.
    navigateFallback: null,
    clientsClaim: true,
    inlineWorkboxRuntime: true,
  },
});

const app: UserConfig = {
  base: './',
  plugins: [react(), contentSecurityPolicy, modelRuntimes, serviceWorker],
  worker: { format: 'es', rolldownOptions: { output: { assetFileNames } } },
  define: {
    'import.meta.env.OLDEST_BROWSERS': JSON.stringify(
      new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(OLDEST_BROWSERS),
    ),
  },
  build: {
    outDir: 'dist/app',
    assetsInlineLimit: 0,
    target: OLDEST_BROWSERS.map((browser) => browser.toLowerCase().replace(' ', '')),
  },
};

// Everything is bundled, so the installed command has no dependencies.
const command: UserConfig = {
  publicDir: false,
  ssr: { noExternal: true },
  // write-file-atomic seeds its temporary names with `__filename`, which an ES module does not have.
  define: { __filename: 'import.meta.url' },
  build: {
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: { input: { waver: 'src/cli/main.ts' } },
  },
};

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? command : app));
