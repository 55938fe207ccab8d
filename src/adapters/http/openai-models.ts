export const DEFAULT_MODELS = { stt: "gpt-transcribe", llm: "gpt-6-luna", tts: "gpt-4o-mini-tts" };

const SHUTDOWNS = {
  "2026-10-23": ["gpt-4", "gpt-4-turbo", "gpt-3.5-turbo", "gpt-4.1-nano"],
  "2026-12-11": ["gpt-5", "gpt-5-mini", "gpt-5-nano"],
  "2027-01-06": ["tts-1", "tts-1-hd", "gpt-4o-mini-tts"],
  "2027-01-14": ["gpt-4o", "gpt-4o-mini", "gpt-4.1", "gpt-4.1-mini"],
  "2027-02-26": ["whisper-1", "gpt-4o-transcribe", "gpt-4o-mini-transcribe"],
};

/** The day on which OpenAI stops, or stopped, serving a model. */
export function shutdownDate(model: string): string | undefined {
  return Object.entries(SHUTDOWNS).find(([, models]) => models.includes(model))?.[0];
}
