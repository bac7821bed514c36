import { jaccard } from './jaccard';

export const answer = { ...jaccard, label: 'Same answer', aspect: 'what they say' };
