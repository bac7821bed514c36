import { expect, onTestFinished, test, vi } from 'vitest';
import { needsCompatBuild, whyNoModelRuns } from '../../src/core/wasm-support';

test.each([
  ['everything', { Suspending: {}, validate: () => true }, false, undefined],
  ['no JSPI', { validate: () => true }, true, undefined],
  ['no SIMD or memory64', { Suspending: {}, validate: () => false }, true, /SIMD/],
  ['no WebAssembly', undefined, true, /turned off/],
])('a browser with %s is told apart without reserving any memory', (_, api, isCompat, why) => {
  vi.stubGlobal('WebAssembly', api);
  onTestFinished(() => vi.unstubAllGlobals());
  expect(needsCompatBuild()).toBe(isCompat);
  expect(whyNoModelRuns()).toEqual(why && expect.stringMatching(why));
});
