/**
 * Spells out, as `\u001b`, each character that could move the cursor, recolour or reorder text.
 * Names, messages and answers pass through this on their way into a report, a digest, a chat or a
 * desktop notification. JSON, and an answer that is copied by itself, are data and stay exact.
 */
export function harmless(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
