/** An endpoint as it stands in the dialog's fields. */
import {
  checkBaseUrl,
  checkExtraBody,
  checkHeaders,
  checkKey,
  formatHeaders,
  originOf,
  suggestBaseUrl,
  type Endpoint,
  type Secrets,
} from '../../core/probes/endpoint';
import { PRESETS, type Preset, type PresetId } from '../../core/probes/presets';
import type { KnownEndpoint } from './secrets';

export interface EndpointDraft {
  preset: PresetId;
  name: string;
  baseUrl: string;
  model: string;
  extraBody: string;
  key: string;
  headers: string;
  /** The origin that stood in the URL field when the key or the headers were last typed. */
  enteredFor: string;
  remember: boolean;
}

export type DraftErrors = Partial<Record<keyof EndpointDraft, string>>;

export interface CheckedDraft {
  errors: DraftErrors;
  /** The connection is present once the server can be called, even before a model is chosen. */
  target?: { endpoint: Omit<Endpoint, 'id'>; secrets?: Secrets };
}

export function blankDraft(preset: PresetId): EndpointDraft {
  const empty = { name: '', model: '', extraBody: '', key: '', headers: '', enteredFor: '' };
  return { ...empty, preset, baseUrl: PRESETS[preset].baseUrl, remember: false };
}

export function defaultName({ preset, baseUrl }: Pick<Endpoint, 'preset' | 'baseUrl'>): string {
  const host = typedOrigin(baseUrl).replace(/^https?:\/\//, '');
  return preset === 'custom' && host ? host : PRESETS[preset].name;
}

export function endpointDraftOf({ endpoint, secrets, remembered }: KnownEndpoint): EndpointDraft {
  const { preset, name, baseUrl, model, extraBody } = endpoint;
  return {
    preset,
    name: name === defaultName(endpoint) ? '' : name,
    baseUrl,
    model,
    extraBody: Object.keys(extraBody).length > 0 ? JSON.stringify(extraBody, null, 2) : '',
    key: secrets?.key ?? '',
    headers: formatHeaders(secrets?.headers ?? {}),
    enteredFor: secrets?.origin ?? '',
    remember: remembered !== undefined,
  };
}

export function typedOrigin(baseUrl: string): string {
  const url = checkBaseUrl(baseUrl);
  return url.ok ? originOf(url.value) : '';
}

/** Returns another address that the user may mean, and why. */
export function urlAdvice(
  { name, baseUrl, formerUrl }: Preset,
  typed: string,
): { url: string; reason: string } | undefined {
  if (formerUrl && (typed === baseUrl || typed === formerUrl)) {
    return {
      url: typed === baseUrl ? formerUrl : baseUrl,
      reason: `${name} listens on port ${new URL(baseUrl).port}, or on ${new URL(formerUrl).port} in older builds.`,
    };
  }
  const url = suggestBaseUrl(typed);
  return url ? { url, reason: 'The path looks incomplete.' } : undefined;
}

/** Secrets do not follow the URL to another origin. They come back if the URL does. */
export function typedSecrets(draft: EndpointDraft): Pick<EndpointDraft, 'key' | 'headers'> {
  const { key, headers, enteredFor, baseUrl } = draft;
  const apply = enteredFor === '' || enteredFor === typedOrigin(baseUrl);
  return apply ? { key, headers } : { key: '', headers: '' };
}

export function checkDraft(draft: EndpointDraft): CheckedDraft {
  const typed = typedSecrets(draft);
  const baseUrl = checkBaseUrl(draft.baseUrl);
  const key = checkKey(typed.key);
  const headers = checkHeaders(typed.headers);
  const extraBody = checkExtraBody(draft.extraBody);
  const model = draft.model.trim();

  const errors: DraftErrors = {};
  for (const [field, checked] of Object.entries({ baseUrl, key, headers, extraBody })) {
    if (!checked.ok) errors[field as keyof EndpointDraft] = checked.error;
  }
  if (model === '') errors.model = 'Enter the name of a model, or list them and choose one.';
  if (!baseUrl.ok || !key.ok || !headers.ok || !extraBody.ok) return { errors };

  const hasSecrets = key.value !== '' || Object.keys(headers.value).length > 0;
  const preset = PRESETS[draft.preset];
  if (preset.key === 'required' && !hasSecrets) {
    return { errors: { ...errors, key: `${preset.name} needs an API key.` } };
  }
  const endpoint = {
    preset: draft.preset,
    name: draft.name.trim() || defaultName(draft),
    baseUrl: baseUrl.value,
    model,
    extraBody: extraBody.value,
  };
  const secrets = { origin: originOf(baseUrl.value), key: key.value, headers: headers.value };
  return { errors, target: { endpoint, secrets: hasSecrets ? secrets : undefined } };
}
