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

// jsdom has no ClipboardItem. Testing Library's clipboard uses this one when it finds it.
globalThis.ClipboardItem = class {
  constructor(data) {
    this.data = data;
    this.types = Object.keys(data);
  }
  async getType(type) {
    const value = await this.data[type];
    return value instanceof Blob ? value : new Blob([value], { type });
  }
};
