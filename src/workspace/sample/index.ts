/** The sample data that a newcomer can load and remove. */
export { SampleCalls } from './sample-calls';
