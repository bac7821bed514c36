import type { Notice } from '../../../core/alerts/notice';
import { createUserStore } from '../../data/user-stores';

/** The test of the app's own channel, while it shows. */
export const useTestToast = createUserStore<{ notice?: Notice }>(() => ({}));
