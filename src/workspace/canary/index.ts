/** The canary: taking a round of log probabilities, and storing what it shows. */
export { CANARY_COLUMNS, readCanaryStatus, runCanary } from './rounds';
export { findLackOfLogprobs } from './take-round';
