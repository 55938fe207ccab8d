// espeak-ng is GPL-3. It stays a package of its own, which only this file imports and only the worker loads.
import loadEspeak from "@echogarden/espeak-ng-emscripten";
import { joinSamples } from "../../../audio/pcm.ts";

const WORDS_A_MINUTE = 150;

const espeak = new (await loadEspeak()).eSpeakNGWorker();

/** IPA as Piper was trained on it: spaces between words, and the punctuation that ends each clause. */
export function phonemesOf(text: string, voice: string): string {
  select(voice);
  const clauses = plain(text).split(/(?<=[,;:!?])\s+/);
  return clauses
    .map((clause) => {
      // It separates phonemes with "_", and marks a foreign word as "(en)…(es)".
      const ipa = espeak.synthesize_ipa(clause).ipa.replace(/_|\([a-z-]+\)/g, "");
      return ipa.trim().replace(/\s+/g, " ") + (clause.match(/([,;:.!?])["'”’»)\s]*$/)?.[1] ?? "");
    })
    .join(" ");
}

export function speakWithEspeak(text: string, voice: string): { samples: Float32Array; sampleRate: number } {
  select(voice);
  espeak.set_rate(WORDS_A_MINUTE);
  const chunks: Float32Array[] = [];
  espeak.synthesize(plain(text), (chunk) => {
    chunks.push(Float32Array.from(chunk, (sample) => sample / 32768));
  });
  return { samples: joinSamples(chunks), sampleRate: espeak.get_samplerate() };
}

function select(voice: string): void {
  if (espeak.set_voice(voice) !== 0) throw new Error(`espeak-ng has no voice for the language "${voice}".`);
}

/** It would obey SSML tags, [[phonemes]] and control characters, and a sentence may quote a caller. */
function plain(text: string): string {
  return text.replace(/[<>[\]\p{Cc}]/gu, " ");
}
