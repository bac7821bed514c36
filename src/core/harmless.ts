/**
 * Spells out, as `\u001b`, each character that could move the cursor, recolour or reorder text.
 * Every name, message and answer passes through this before it leaves as plain text or Markdown:
 * to a terminal, the clipboard, a chat or a desktop notification. JSON is data, and stays exact.
 */
export function harmless(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
