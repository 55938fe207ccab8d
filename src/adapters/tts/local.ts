import type { Service } from "../../agent/definition.ts";
import { packageFile } from "../../package-file.ts";
import type { Voice } from "../../runtime/ports.ts";
import { JobWorker } from "../onnx/worker.ts";
import { chooseVoices } from "./local/choice.ts";
import { piecesOf } from "./local/pieces.ts";
import type { Jobs } from "./local/worker.ts";

/** Raise it whenever a change here makes the same voice sound different: it keys the cache of rendered sentences. */
const REVISION = 1;

const worker = new JobWorker<Jobs>(packageFile("dist/adapters/tts/local/worker.js"));

/** Resolves once each language's voice has spoken. Every agent shares one worker, which loads a model once. */
export async function openLocalVoice(service: Service, languages: readonly string[]): Promise<Voice> {
  const voices = await chooseVoices(service.voice, languages);
  for (const voice of voices.values()) {
    await worker.run("render", { voice, piece: { text: "1, 2.", pauseMs: 0 }, sampleRate: 8000 });
  }
  return {
    id: `local/${REVISION}/${[...voices].map(([language, voice]) => `${language}=${voice.id}`).join(",")}`,
    async *speak({ text, language, sampleRate }, signal) {
      const voice = voices.get(language);
      if (!voice) throw new Error(`The local voice was not opened for the language "${language}".`);
      // A job for each piece: the first sounds early, calls take turns, and an abort wastes one piece at most.
      for (const piece of piecesOf(text)) {
        yield { samples: await worker.run("render", { voice, piece, sampleRate }, signal) };
      }
    },
  };
}
