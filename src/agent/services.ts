import type { Agent, Service } from "./definition.ts";
import { isRealtimeSpeaker, RETIRING_VOICES } from "./service-models.ts";
import { checkLanguageKeys } from "./speech.ts";
import { checkUrl } from "./url.ts";
import type { Written } from "./written.ts";

export function readServices(services: Written | undefined, languages: readonly string[]): Agent["services"] {
  const read = (kind: string) =>
    services?.get(kind)?.oneOrMore.map((service) => {
      checkUrl(service.get("baseUrl"));
      checkLanguageKeys(service.get("voice"), languages);
      if (kind === "tts") checkLocalVoiceKeys(service);
      if (kind === "tts") checkOpenAiVoices(service);
      if (kind === "stt") checkRecogniserModel(service);
      return service.as<Service>();
    });
  const local: Service[] = [{ provider: "local" }];
  return { stt: read("stt") ?? local, llm: read("llm") ?? [], tts: read("tts") ?? local };
}

/** The schema has one set of keys for every provider, so it lets through those that would do nothing. */
function checkLocalVoiceKeys(service: Written): void {
  if (service.get("provider")?.text === "local") {
    service.get("model")?.warnAtKey("the local voice ignores this: choose with `engine` or `voice`");
    return;
  }
  for (const key of ["engine", "englishWords", "threads"])
    service.get(key)?.warnAtKey("only the local voice uses this");
}

function checkOpenAiVoices(service: Written): void {
  const model = service.get("model")?.text;
  const isRealtime = model ? isRealtimeSpeaker(model) : !service.get("baseUrl");
  if (service.get("provider")?.text !== "openai" || !isRealtime) return;
  for (const voice of service.get("voice")?.texts ?? []) {
    if (!RETIRING_VOICES.includes(voice.text ?? "")) continue;
    voice.warn("only OpenAI's retiring speech endpoint has this voice: choose another, such as marin or cedar");
  }
}

function checkRecogniserModel(service: Written): void {
  const provider = service.get("provider")?.text;
  const model = service.get("model");
  if (!model?.text) return;
  if (provider === "deepgram" && model.text.startsWith("flux")) {
    model.error("Turno cannot use Flux: choose a Nova model, such as nova-3");
  }
  if (provider === "elevenlabs" && !model.text.endsWith("_realtime")) {
    model.warn("this model does not stream: use scribe_v2_realtime");
  }
}
