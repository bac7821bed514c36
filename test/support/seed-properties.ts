import fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.WAVER_SEED ?? 1), numRuns: 200 });
