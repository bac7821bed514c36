export type Json = null | boolean | number | string | Json[] | JsonMap;
export interface JsonMap {
  [key: string]: Json;
}

/** An object whose values have not been looked at yet. */
export type JsonObject = Record<string, unknown>;

/** Tells whether a value is an object or a list. */
export function isContainer(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

export function isJsonMap(value: unknown): value is JsonMap {
  return isContainer(value) && !Array.isArray(value);
}

// Logs and replies vary in shape, so these three read a missing or mistyped value as empty.

export function mapIn(value: unknown): JsonMap {
  return isJsonMap(value) ? value : {};
}

export function listIn(value: unknown): Json[] {
  return Array.isArray(value) ? (value as Json[]) : [];
}

export function stringIn(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

/** Returns the data that `text` holds, or undefined if it is not JSON. */
export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}
