import { isQuotaError, type Backend } from './backend';

export class StorageFullError extends Error {
  constructor(cause?: unknown) {
    super(
      'The browser has no room left, so this was not saved. Delete a series or free disk space, then try again.',
      { cause },
    );
  }
}

/** The browser's own error for a full disk has an empty message, so this one replaces it. */
export function namingFullDisk(backend: Backend): Backend {
  return {
    ...backend,
    write: (writes) =>
      backend.write(writes).catch((error: unknown) => {
        throw isQuotaError(error) ? new StorageFullError(error) : error;
      }),
  };
}

/** Whether a write went through. Only a lack of room gives false: other failures are thrown. */
export async function fits(write: Promise<unknown>): Promise<boolean> {
  try {
    await write;
    return true;
  } catch (error) {
    if (error instanceof StorageFullError) return false;
    throw error;
  }
}
