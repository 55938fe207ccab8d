const REMOVALS: readonly (readonly [RegExp, string])[] = [
  [/^ {0,8}(?:```|~~~)\w{0,20}/gm, ""],
  [/^[ \t]{0,16}(?:(?:#{1,6}|>|[-*+•–]|\d{1,2}(?:\.\)?|\)))[ \t]{1,8}){1,3}/gm, ""],
  [/^\[[ xX]\] |\[\^?\d{1,3}\](?!\()|【[^【】]{0,80}】|<!--[^<>]{0,300}-->/g, ""],
  [/\\(?=[\\`*_[\]()#+.!$|-])/g, ""],
  [/!?\[([^[\]\n]{0,300})\]\([^()\n]{0,500}\)/g, "$1"],
  [/<((?:https?:\/\/|[\w.+-]{1,64}@)[^<>\s]{1,300})>/g, "$1"],
  [/<\/?(?:br|p|li|div|tr|td|h\d)\b[^<>]{0,300}>/gi, " "],
  [/<\/?[a-z][^<>]{0,300}>/gi, ""],
  [/:?[-=]{3,}:?/g, " "],
  // The cells of a table's row are read as a list.
  [/(?<=[^\s|,:]) {0,40}\| {0,40}(?=[^\s|])/g, ", "],
  [/\|/g, " "],
  [/(?<=\d) ?\* ?(?=\d)/g, " × "],
  [/[*`]|~~/g, ""],
  // An underscore inside a word, or on the way to an "@", belongs to an address.
  [/(?<![\p{L}\d_])_{1,3}(?!_)|(?<!_)_{1,3}(?![\p{L}\d_]|[\w.+-]{0,64}@)/gu, ""],
  [/(?![©®™])[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]/gu, " "],
  [/\p{Cf}|\ufe0f|\u20e3/gu, ""],
  [/&nbsp;/g, " "],
  [/&(?:#39|#x27|apos|rsquo);/g, "'"],
  [/&(?:quot|[lr]dquo|[lr]aquo);/g, '"'],
  [/&[mn]dash;/g, "–"],
  [/&lt;/g, "<"],
  [/&gt;/g, ">"],
  [/&amp;/g, "&"],
  [/\s+/g, " "],
  [/ (?=[.,!?](?: |$))/g, ""],
];

/** The words of a sentence, without Markdown, HTML or emoji. Marks need not come in pairs. */
export const withoutMarkup = (sentence: string) =>
  REMOVALS.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), sentence).trim();
