/** Only what is plain ASCII stands as itself, so no text can be taken for a generated name or for a mark. */
export function quoted(text: string): string {
  return `"${text.replaceAll(/[^ !#%-[\]-_a-~]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`)}"`;
}
