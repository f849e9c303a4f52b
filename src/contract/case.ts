/** Text in a form that ignores case in every alphabet. The plugin's table is generated from this. */
export function foldCase(text: string): string {
  // Going through upper case joins ß with ss. Only sigma depends on its place in a word.
  return text.toLowerCase().toUpperCase().toLowerCase().replaceAll("ς", "σ");
}
