// What the names of models and voices imply, for both the checker and the adapters.

/** OpenAI's Realtime API has all the voices of its speech endpoint but these. */
export const RETIRING_VOICES: readonly string[] = ["fable", "nova", "onyx"];

export const isLiveTranscriber = (model = "") => model.startsWith("gpt-live-");

export const isRealtimeSpeaker = (model = "") => model.startsWith("gpt-realtime");
