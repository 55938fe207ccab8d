import { text as readText } from "node:stream/consumers";
import type { Agent, Service } from "../../agent/definition.ts";
import { decodeMulaw } from "../../audio/mulaw.ts";
import { Pcm16Decoder } from "../../audio/pcm.ts";
import { Resampler } from "../../audio/resample.ts";
import type { SpeechChunk, SpeechRequest, Voice } from "../../runtime/ports.ts";
import { warmFetch } from "../http/connections.ts";
import { type ElevenLabsDetail, elevenlabsRefusal } from "../http/elevenlabs-refusal.ts";
import { endpointOf, failure } from "../http/endpoint.ts";
import { BadReply, limited } from "../http/reply.ts";
import { MOST_SPEECH_MIB, voiceId, voiceName } from "./cloud-voice.ts";

const DEFAULT_MODEL = "eleven_flash_v2_5";

/** One line of the reply. */
interface Message {
  audio_base64?: string | null;
  alignment?: Alignment | null;
  detail?: ElevenLabsDetail;
}

interface Alignment {
  characters: string[];
  character_start_times_seconds: number[];
  character_end_times_seconds: number[];
}

export function elevenlabsVoice(service: Service, env: Agent["env"]): Voice {
  const endpoint = endpointOf("elevenlabs", service, env);
  const model = service.model ?? DEFAULT_MODEL;
  if (!voiceName(service)) throw new Error("elevenlabs needs a voice: set `voice` in agent.yaml to a voice's id");
  return {
    id: voiceId(service, model, endpoint),
    async *speak(request, signal) {
      try {
        const format = formatFor(request.sampleRate);
        const voice = encodeURIComponent(voiceName(service, request.language) ?? "");
        const path = `/v1/text-to-speech/${voice}/stream/with-timestamps?output_format=${format.name}`;
        const response = await warmFetch(endpoint.baseUrl + path, {
          method: "POST",
          headers: { "content-type": "application/json", "xi-api-key": endpoint.apiKey ?? "" },
          body: JSON.stringify(bodyOf(model, request)),
          signal,
        });
        const body = limited(response.body, MOST_SPEECH_MIB);
        if (!response.ok) {
          const reply: Message | null = await readText(body)
            .then(JSON.parse)
            .catch(() => null);
          throw elevenlabsRefusal(response.status, reply?.detail);
        }
        for await (const chunk of speechOf(messagesOf(body), format, request)) {
          signal.throwIfAborted();
          yield chunk;
        }
      } catch (error) {
        signal.throwIfAborted();
        throw failure("elevenlabs speech", error, endpoint);
      }
    },
  };
}

function formatFor(sampleRate: number) {
  if (sampleRate === 8000) return { name: "ulaw_8000", rate: 8000, decode: decodeMulaw };
  const rate = sampleRate <= 16_000 ? 16_000 : 24_000;
  const decoder = new Pcm16Decoder();
  return { name: `pcm_${rate}`, rate, decode: (bytes: Uint8Array) => decoder.push(bytes) };
}

/** A model may refuse a field that it cannot use. */
function bodyOf(model: string, { text, language, previousText }: SpeechRequest) {
  return {
    text,
    model_id: model,
    previous_text: model.includes("_v2") ? previousText : undefined,
    language_code: model.endsWith("_v2_5") ? language : undefined,
  };
}

async function* messagesOf(body: AsyncIterable<Uint8Array>): AsyncGenerator<Message> {
  const decoder = new TextDecoder();
  let unfinished = "";
  for await (const chunk of body) {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) if (line.trim()) yield JSON.parse(line);
  }
  if (unfinished.trim()) yield JSON.parse(unfinished);
}

async function* speechOf(
  messages: AsyncIterable<Message>,
  format: ReturnType<typeof formatFor>,
  { text, sampleRate }: SpeechRequest,
): AsyncGenerator<SpeechChunk> {
  const resampler = new Resampler(format.rate, sampleRate);
  const endsMs: number[] = [];
  let endsGiven = 0;
  let hasSpoken = false;
  const chunkOf = (samples: Float32Array) => {
    const characterEndsMs = endsMs.slice(endsGiven);
    endsGiven = endsMs.length;
    return characterEndsMs.length ? { samples, characterEndsMs } : { samples };
  };
  for await (const { audio_base64, alignment, detail } of messages) {
    if (detail) throw elevenlabsRefusal(undefined, detail);
    if (alignment) addEnds(endsMs, alignment, text);
    const samples = resampler.push(format.decode(Buffer.from(audio_base64 ?? "", "base64")));
    if (!samples.length) continue;
    hasSpoken = true;
    yield chunkOf(samples);
  }
  if (!hasSpoken) throw new BadReply("the reply holds no audio");
  const last = chunkOf(resampler.flush());
  if (last.samples.length || last.characterEndsMs) yield last;
}

/** Keeps `endsMs[i]` the end of `text[i]`, from the start of the sentence. */
function addEnds(endsMs: number[], alignment: Alignment, text: string): void {
  const reachedMs = endsMs.at(-1) ?? 0;
  // Times that fall back towards zero run from the start of their own chunk.
  const offsetMs = (alignment.character_start_times_seconds[0] ?? 0) * 1000 < reachedMs / 2 ? reachedMs : 0;
  for (const [i, character] of alignment.characters.entries()) {
    const isPadding = character === " " && !/\s/.test(text.charAt(endsMs.length));
    if (isPadding) continue;
    const endMs = Math.round((alignment.character_end_times_seconds[i] ?? 0) * 1000) + offsetMs;
    const reach = Math.min(text.length, endsMs.length + character.length);
    while (endsMs.length < reach) endsMs.push(Math.max(endMs, endsMs.at(-1) ?? 0));
  }
}
