/** How one field of JSON or of a call's arguments counts. A number is the difference that is allowed. */
export type FieldRule = 'ignore' | 'compare' | number;

/** The user's rules, each under a field's name or its path, such as `customer.id`. */
export type FieldRules = Record<string, FieldRule>;
