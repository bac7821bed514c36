import { create } from 'zustand';
import type { Notice } from '../../../core/alerts/notice';

/** The test of the app's own channel, while it shows. */
export const useTestToast = create<{ notice?: Notice }>(() => ({}));
