/** Models that run in this browser: getting them, running them on demand and removing them. */
export { openModels, type Models, type ModelRuntimes } from './models';
export { ModelCalls } from './model-calls';
export type { LoadedModel, ModelRuntime } from './hosted-model';
