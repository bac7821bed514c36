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

/**
 * Makes one line of Markdown that cannot format, link, mention anybody or drive a terminal.
 * GitHub finds mentions, issue numbers and emoji after it has read the escapes, so a zero-width
 * space breaks those.
 */
export function plainMarkdown(text: string): string {
  return harmless(text.replace(/\s+/g, ' ').trim())
    .replace(/[\\`*_[\]<>|~&#!$]|:(?=\/\/)|(?<=www)\.|^[-+]|(?<=^\d{1,9})[.)](?= |$)/gi, '\\$&')
    .replace(/@|(?:#|\bGH-)(?=\d)|:(?=(?:[a-z+]|-1)[\w\\+-]{0,40}:)/gi, '$&\u200b');
}
