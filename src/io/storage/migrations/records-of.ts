import { batchesUnder, type Backend } from '../backend';
import { recordKey } from '../layout';
import { parseRecord, type Collection, type Records } from '../records';

export async function* recordsOf<C extends Collection>(
  backend: Backend,
  collection: C,
): AsyncGenerator<Records[C]> {
  for await (const batch of batchesUnder(backend, recordKey(collection)))
    yield* batch.flatMap(([, value]) => parseRecord(collection, value) ?? []);
}
