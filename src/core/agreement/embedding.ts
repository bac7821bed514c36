import type { Method } from './method';

export const embedding: Method = {
  label: 'Embedding',
  summary: 'How close the answers lie in an embedding model that you name.',
  aspect: 'meaning',
  caveat: 'Embeddings follow the topic closely, and can miss one changed name, number or “not”.',
};
