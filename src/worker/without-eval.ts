import { z } from 'zod';

// zod compiles its schemas with `new Function` unless told not to, before any is built.
z.config({ jitless: true });
