// Classifies what the user says to the desktop assistant, by the examples in scripts/assistant-intents.
import type { Classify, Label } from "../../assistant/meaning.ts";
import { packageFile } from "../../package-file.ts";
import { loadClassifier } from "../embedding/classifier.ts";
import type { Embedder } from "../embedding/embedder.ts";
import { forSpeech } from "../embedding/speech.ts";

export function openIntents(embedder: Embedder): Classify {
  const classifier = loadClassifier<Label>(packageFile("assets/assistant/intents.json"));
  const embed = forSpeech(embedder);
  return async (text, signal) => classifier(text, await embed(text, signal));
}
