import '@testing-library/jest-dom/vitest';
import { cleanup, configure } from '@testing-library/react';
import { afterEach } from 'vitest';

// jsdom lays nothing out, so every observed element is given one size.
globalThis.ResizeObserver = class {
  constructor(callback) {
    this.callback = callback;
  }
  observe(target) {
    this.callback([{ target, contentRect: { width: 800, height: 300 } }]);
  }
  unobserve() {}
  disconnect() {}
};
Element.prototype.scrollIntoView = () => {};

// Screens load lazily, which takes a while on a busy machine.
configure({ asyncUtilTimeout: 15_000 });
afterEach(cleanup);

Blob.prototype.stream ??= function () {
  return ReadableStream.from([this.arrayBuffer().then((bytes) => new Uint8Array(bytes))]);
};
