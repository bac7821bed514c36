import {
  ArrowRightLeft,
  CircleDashed,
  Equal,
  TrendingDown,
  TrendingUp,
  type LucideIcon,
} from 'lucide-react';
import type { Decision } from '../../../core/comparison';

export const DECISION_ICONS: Record<Decision, LucideIcon> = {
  worse: TrendingDown,
  changed: ArrowRightLeft,
  'not assessed': CircleDashed,
  better: TrendingUp,
  same: Equal,
};
