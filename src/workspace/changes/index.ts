/** Changes in the answers of a series: following them, showing them and accepting them. */
export type { Acceptance } from './accept';
export { ChangeCalls } from './change-calls';
export {
  endOfChange,
  readChangeState,
  readLearnt,
  removeLearnt,
  writeChangeState,
  writeLearnt,
  type Learnt,
} from './learnt';
