/** A suite and its results as files. */
export { sideOfRecorded } from '../formats/scoring/recorded-side';
export { checkSuiteFileSize } from './document';
export { readSuiteFile } from './read';
export { resultLine, resultWriter } from './results';
export type { FileEndpoint, FileModel, SuiteFile, SuiteSyntax } from './types';
export { writeSuiteFile } from './write';
export { presetOf } from './preset-of';
