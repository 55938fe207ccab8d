import type { Written } from "./written.ts";

/** A file or a folder, by its absolute path. */
export interface KnowledgeSource {
  path: string;
  language?: string;
}

export const readKnowledge = (
  _root: Written,
  _folder: string,
  _languages: readonly string[],
): readonly KnowledgeSource[] => [];
