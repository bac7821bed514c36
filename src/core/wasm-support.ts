/** Which build of the chat runtime a browser can run, if any. */

// This is the smallest module that holds a SIMD instruction.
const SIMD_MODULE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15,
  253, 98, 11,
];
// This module only declares a 64-bit memory.
const MEMORY64_MODULE = [0, 97, 115, 109, 1, 0, 0, 0, 5, 3, 1, 4, 1];

/** Says why this browser cannot run a model at all. It costs no request. */
export function whyNoModelRuns(): string | undefined {
  const instead = 'Use another browser, or an endpoint on a server.';
  if (typeof WebAssembly === 'undefined')
    return `This browser cannot run a model, because WebAssembly is turned off, as it is in Lockdown Mode. ${instead}`;
  if (!WebAssembly.validate(new Uint8Array(SIMD_MODULE)))
    return `This browser cannot run a model, because it or the processor lacks WebAssembly SIMD. ${instead}`;
  return undefined;
}

/**
 * The fast build needs JSPI and memory64. wllama's own test makes a 64-bit memory, each of which
 * reserves gigabytes of address space. Repeating that test leaves no room for the model.
 */
export function needsCompatBuild(): boolean {
  const isFast =
    typeof WebAssembly !== 'undefined' &&
    'Suspending' in WebAssembly &&
    WebAssembly.validate(new Uint8Array(MEMORY64_MODULE));
  return !isFast;
}
