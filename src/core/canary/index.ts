/** The canary: telling a swapped model by the log probabilities of a few first tokens. */
export {
  acceptCanary,
  advanceCanary,
  FEWEST_READINGS,
  isReadable,
  newCanary,
  type CanaryState,
  type Round,
} from './detector';
export * from './identity';
export { readingOf, TOP_TOKENS, type Reading } from './reading';
export { describeShift, statusOf, type CanaryFault, type CanaryStatus } from './status';
