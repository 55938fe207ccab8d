import type { Agent, Service } from "./definition.ts";
import { checkLanguageKeys } from "./speech.ts";
import { checkUrl } from "./url.ts";
import type { Written } from "./written.ts";

export function readServices(services: Written | undefined, languages: readonly string[]): Agent["services"] {
  const read = (kind: string) =>
    services?.get(kind)?.oneOrMore.map((service) => {
      checkUrl(service.get("baseUrl"));
      checkLanguageKeys(service.get("voice"), languages);
      return service.as<Service>();
    });
  const local: Service[] = [{ provider: "local" }];
  return { stt: read("stt") ?? local, llm: read("llm") ?? [], tts: read("tts") ?? local };
}
