/** Where something stands in the text, as offsets from 0; `to` is one past its end. */
export interface Place {
  from: number;
  to: number;
}

/** A window or a wait: so many episodes, or so much time. */
export type RuleSpan = { episodes: number } | { ms: number };

export type Arithmetic = '+' | '-' | '*' | '/';
/** `==` is read as `=`, and `<>` as `!=`. */
export type ComparisonOperator = '>' | '>=' | '<' | '<=' | '=' | '!=';
export type Connective = 'AND' | 'OR' | 'XOR';
/** These read single earlier episodes, where the others sum up a whole window. */
export type SeasonalFunction = 'ago' | 'usual';
export type WindowFunction =
  'avg' | 'min' | 'max' | 'sum' | 'stddev' | 'count' | 'delta' | 'zscore' | SeasonalFunction;

export type Tree = Place &
  (
    | { kind: 'number'; /** 45% is 0.45. */ value: number; percent: boolean }
    | { kind: 'name'; /** As written. */ name: string; series?: string }
    | { kind: 'negate' | 'not' | 'abs'; operand: Tree }
    | { kind: 'arithmetic'; operator: Arithmetic; left: Tree; right: Tree }
    | { kind: 'comparison'; operator: ComparisonOperator; left: Tree; right: Tree }
    | { kind: 'logic'; operator: Connective; left: Tree; right: Tree }
    | { kind: 'window'; name: WindowFunction; operand: Tree; window: RuleSpan }
  );

/** Replaces a part of the text. */
export interface TextFix extends Place {
  label: string;
  insert: string;
  /** What the text said of how long to wait, which belongs in the rule's `for`. */
  wait?: number | string;
}

export interface Problem extends Place {
  severity: 'error' | 'warning';
  message: string;
  fixes: TextFix[];
}

/** The names that exist. Whatever is absent is not checked. */
export interface Scope {
  metrics?: readonly string[];
  series?: readonly string[];
}

export interface Validation {
  /** A text with an error has no tree. */
  tree?: Tree;
  problems: Problem[];
  functions: string[];
  series: string[];
}

/** A condition of the form "something above, or below, a constant". */
export interface Bound {
  subject: Tree;
  direction: 'above' | 'below';
  inclusive: boolean;
  threshold: number;
}
