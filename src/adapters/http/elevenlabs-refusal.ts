import { Refusal } from "./endpoint.ts";

export type ElevenLabsDetail = string | { status?: string; message?: string };

export function elevenlabsRefusal(status: number | undefined, detail: ElevenLabsDetail | undefined): Refusal {
  if (typeof detail === "string") return new Refusal(status, undefined, detail);
  return new Refusal(status, detail?.status, detail?.message);
}
