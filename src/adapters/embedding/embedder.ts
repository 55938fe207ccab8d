/** Turns text into a vector of length 1. Texts that mean the same, in any language, point the same way. */
export interface Embedder {
  /** Vectors can be compared only if they were made under the same name. */
  name: string;
  embed(text: string, signal?: AbortSignal): Promise<Float32Array>;
}
