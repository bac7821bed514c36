import { emptyInspectLog, inspectLog } from '../tools/inspect';
import { lmEvalSample } from '../tools/lm-eval';
import { openAiBatchLine, openAiCompletion, openAiCompletionList } from '../tools/openai';
import { promptfooResult, promptfooRun, promptfooSummary } from '../tools/promptfoo';
import { uqlmColumns, uqlmRecord } from '../tools/uqlm';
import { ANSWER_LISTS } from './answer-list';
import { CLOUDWATCH } from './cloudwatch';
import { dataFrame } from './data-frame';
import { DATADOG } from './datadog';
import { envelope } from './envelope';
import { episodeList } from './episode-list';
import { errorReply } from './error-reply';
import { fleet } from './fleet';
import { fleetSnapshot } from './fleet-snapshot';
import { misplacedRules } from './misplaced-rules';
import { misplacedSuite } from './misplaced-suite';
import { probeResult } from './probe-result';
import { PROMETHEUS } from './prometheus';
import { recordedRows } from './recorded-rows';
import { scoreList } from './score-list';
import { scoredEpisode } from './scored-episode';
import type { Shape } from './shape';
import { toolReply } from './tool-reply';
import { toolResult } from './tool-result';

/**
 * The first shape that accepts an object reads it, and an object that none accepts is an episode.
 * A new shape takes a file in this folder and a row here.
 */
export const SHAPES: Shape[] = [
  promptfooRun,
  promptfooSummary,
  promptfooResult,
  inspectLog,
  emptyInspectLog,
  lmEvalSample,
  openAiBatchLine,
  openAiCompletion,
  openAiCompletionList,
  uqlmColumns,
  uqlmRecord,
  ...PROMETHEUS,
  ...CLOUDWATCH,
  ...DATADOG,
  dataFrame,
  misplacedRules,
  misplacedSuite,
  errorReply,
  toolResult,
  toolReply,
  fleet,
  fleetSnapshot,
  episodeList,
  scoredEpisode,
  probeResult,
  scoreList,
  recordedRows,
  ...ANSWER_LISTS,
  envelope,
];
