import type { Agent, Service } from "./definition.ts";
import { checkLanguageKeys } from "./speech.ts";
import { checkUrl } from "./url.ts";
import type { Written } from "./written.ts";

export function readServices(services: Written | undefined, languages: readonly string[]): Agent["services"] {
  const read = (kind: string) =>
    services?.get(kind)?.oneOrMore.map((service) => {
      checkUrl(service.get("baseUrl"));
      checkLanguageKeys(service.get("voice"), languages);
      if (kind === "tts") checkLocalVoiceKeys(service);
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
