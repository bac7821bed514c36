/** Works out all that a run needs, so that whatever is amiss is refused before any request. */
import { stat } from 'node:fs/promises';
import { parse } from 'node:path';
import { endpointMethod, type MethodId } from '../../core/agreement/methods';
import { groupBy } from '../../core/group-by';
import { checkKey, originOf, runsInBrowser } from '../../core/probes/endpoint';
import { PRESETS } from '../../core/probes/presets';
import { NUMBER_LIMITS, samplesOfRun } from '../../core/probes/settings';
import { settingsOfColumn } from '../../core/probes/suite';
import { checkSuiteFileSize, readSuiteFile } from '../../core/suite-file';
import type { FileEndpoint, FileModel, SuiteFile } from '../../core/suite-file';
import { formatCount, formatList, plural } from '../../core/text';
import type { Connection } from '../../io/models/connection';
import { readTextFile, refusalIn } from '../files';
import { checkModelFlags } from '../input';
import { loadEntailer } from '../meaning/model';
import { Failure, type Terminal } from '../terminal';
import { partnerOf, readAnswers, type ModelAnswers } from './answers';
import type { VerdictFlags } from './options';
import type { Scorers } from './scoring';

export interface PlannedModel extends FileModel {
  connection: Connection;
  method: MethodId;
  /** This model's answers in the baseline. */
  before?: ModelAnswers;
}

export interface Plan {
  suite: SuiteFile;
  models: PlannedModel[];
  scorers: Scorers;
  baseline?: ModelAnswers[];
  warnings: string[];
}

async function readSuite(path: string): Promise<SuiteFile> {
  if (path === '-') throw new Failure('SUITE must be a file, and cannot be standard input.');
  try {
    checkSuiteFileSize((await stat(path).catch(() => undefined))?.size ?? 0);
    const suite = readSuiteFile(await readTextFile(path), parse(path).name);
    if (suite.models.length > 0) return suite;
  } catch (error) {
    throw refusalIn(path, error);
  }
  throw new Failure(
    `${path} names no model. Add one, as in "models": [{"baseUrl": "http://127.0.0.1:8080/v1", "model": "smol"}].`,
  );
}

/** Takes the key from the environment. No message repeats it. */
function connect(
  { baseUrl, model, preset, extraBody, keyEnv }: FileEndpoint,
  name: string,
): Connection {
  if (runsInBrowser({ baseUrl })) {
    throw new Failure(
      `${name} runs in a browser, where the command cannot ask it. Serve its file with "llama-server -m MODEL.gguf", and give that server's address as "baseUrl".`,
    );
  }
  const endpoint = { id: name, name: new URL(baseUrl).host, preset, baseUrl, model, extraBody };
  if (keyEnv === undefined) {
    if (PRESETS[preset].key !== 'required') return { endpoint };
    throw new Failure(
      `${name} is on ${PRESETS[preset].name}, which needs a key. Put it in an environment variable, and name that under "keyEnv" in the suite.`,
    );
  }
  const given = Object.hasOwn(process.env, keyEnv) ? process.env[keyEnv] : undefined;
  const key = checkKey(given ?? '');
  if (!key.ok) throw new Failure(`${keyEnv}, the key of ${name}, cannot be used. ${key.error}`);
  if (key.value === '') {
    throw new Failure(
      `${name} takes its key from the environment variable ${keyEnv}, which is ${given === undefined ? 'not set' : 'empty'}. Set it, or remove "keyEnv" if the server needs no key.`,
    );
  }
  return { endpoint, secrets: { origin: originOf(baseUrl), key: key.value, headers: {} } };
}

export async function planRun(
  path: string,
  flags: VerdictFlags & { baseline?: string },
  terminal: Terminal,
): Promise<Plan> {
  const suite = await readSuite(path);
  const methods = suite.models.map(
    (model) => flags.method ?? settingsOfColumn(suite.settings, model).method,
  );
  const { meaningModel } = flags;
  if (!flags.method && methods.includes('meaning') && !meaningModel) {
    throw new Failure(
      `${path} compares answers by meaning. Give --meaning-model DIR, or --method answer to do without the model.`,
    );
  }
  checkModelFlags({ method: methods.includes('meaning') ? 'meaning' : undefined, meaningModel });
  const connections = suite.models.map((model) => connect(model, `The model "${model.name}"`));
  const scorer = methods.some(endpointMethod) ? connect(suite.scorer!, 'The scorer') : undefined;
  const read =
    flags.baseline === undefined ? undefined : await readAnswers(flags.baseline, flags, terminal);
  const entail = meaningModel ? await loadEntailer(meaningModel) : undefined;

  const models = suite.models.map((model, index) => ({
    ...model,
    connection: connections[index]!,
    method: methods[index]!,
    before: read && partnerOf(model.name, suite.models.length, read.models),
  }));
  const dropped = read?.models.filter((old) => !models.some(({ before }) => before === old)) ?? [];
  const warnings = [
    ...(read?.warnings ?? []),
    ...dropped.map(
      ({ name, source }) =>
        `"${name}" is in ${source} but not in the suite, so it is not asked or compared.`,
    ),
  ];
  return { suite, models, scorers: { entail, scorer }, baseline: read?.models, warnings };
}

function samplesByPrompt({ settings, prompts }: SuiteFile, model: FileModel): number[] {
  const { samples } = settingsOfColumn(settings, model);
  return prompts.map(({ rewordings }) => samplesOfRun({ samples, rewordings }));
}

const sum = (counts: readonly number[]): number => counts.reduce((a, b) => a + b, 0);

/** The scorer compares a prompt's answers with the baseline's, and its wordings with each other. */
function mostToScorer(suite: SuiteFile, model: PlannedModel): number {
  const method = endpointMethod(model.method);
  if (!method) return 0;
  const earlier = groupBy(model.before?.runs.flat() ?? [], ({ prompt }) => prompt.trim());
  const counts = [...earlier.values()].map((rows) => sum(rows.map((row) => row.responses.length)));
  const before = Math.min(
    NUMBER_LIMITS.samples.max,
    counts.reduce((a, b) => Math.max(a, b), 0),
  );
  return sum(
    samplesByPrompt(suite, model).map(
      (own, index) =>
        method.mostRequests(before + own) +
        (suite.prompts[index]!.rewordings?.length ? method.mostRequests(own) : 0),
    ),
  );
}

/** Says how many requests go to which host, and with whose key. Retries come on top. */
export function planInWords({ suite, models, scorers }: Plan): string {
  const hostOf = ({ baseUrl }: FileEndpoint): string => new URL(baseUrl).host;
  const keysOf = (endpoints: readonly FileEndpoint[]): string => {
    const names = [...new Set(endpoints.flatMap(({ keyEnv }) => keyEnv ?? []))];
    return names.length > 0 ? ` (key from ${formatList(names)})` : '';
  };
  const toHosts = [...groupBy(models, hostOf)].map(([host, own]) => {
    const count = sum(own.flatMap((model) => samplesByPrompt(suite, model)));
    return `${plural(count, 'request')} to ${host}${keysOf(own)}`;
  });
  if (scorers.scorer) {
    const most = formatCount(sum(models.map((model) => mostToScorer(suite, model))));
    toHosts.push(
      `up to ${most} to ${hostOf(suite.scorer!)}${keysOf([suite.scorer!])} to compare the answers`,
    );
  }
  return `Sending ${formatList(toHosts)}, for ${plural(suite.prompts.length, 'prompt')} on ${plural(models.length, 'model')}.`;
}
