import type { Notice } from '../../../core/alerts/notice';
import { createUserStore } from '../../data/user-stores';

/** Holds the test notice of the “This app” channel for as long as its toast shows. */
export const useTestToast = createUserStore<{ notice?: Notice }>(() => ({}));
