/** Keeping answers for only so many days. */
export { RetentionCalls, keepPruning } from './retention-calls';
