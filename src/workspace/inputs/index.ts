/** Looking into an input before it is imported: its records, and the lines that a message names. */
export { InputCalls } from './input-calls';
