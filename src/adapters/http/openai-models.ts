import type { Service } from "../../agent/definition.ts";
import { RETIRING_VOICES } from "../../agent/service-models.ts";
import type { Endpoint } from "./endpoint.ts";

export const DEFAULT_MODELS = { stt: "gpt-transcribe", llm: "gpt-6-luna", tts: "gpt-realtime-2.1-mini" };
export const DEFAULT_VOICE = "alloy";
const SPEECH_ENDPOINT_MODEL = "gpt-4o-mini-tts";

const SHUTDOWNS = {
  "2026-10-23": ["gpt-4", "gpt-4-turbo", "gpt-3.5-turbo", "gpt-4.1-nano"],
  "2026-12-11": ["gpt-5", "gpt-5-mini", "gpt-5-nano"],
  "2027-01-06": ["tts-1", "tts-1-hd", "gpt-4o-mini-tts"],
  "2027-01-14": ["gpt-4o", "gpt-4o-mini", "gpt-4.1", "gpt-4.1-mini"],
  "2027-01-20": ["gpt-realtime"],
  "2027-02-26": ["whisper-1", "gpt-4o-transcribe", "gpt-4o-mini-transcribe"],
};

/** Speech stays on the older endpoint where the Realtime API may be missing, or lacks the voice. */
export function modelOf(job: keyof typeof DEFAULT_MODELS, { model, voice }: Service, endpoint: Endpoint): string {
  const voices = typeof voice === "object" ? Object.values(voice) : [voice];
  const needsEndpoint = !endpoint.isProvidersOwn || RETIRING_VOICES.some((name) => voices.includes(name));
  return model ?? (job === "tts" && needsEndpoint ? SPEECH_ENDPOINT_MODEL : DEFAULT_MODELS[job]);
}

/** The day on which OpenAI stops, or stopped, serving a model. */
export function shutdownDate(model: string): string | undefined {
  return Object.entries(SHUTDOWNS).find(([, models]) => models.includes(model))?.[0];
}
