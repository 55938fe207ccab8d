import { expect, it, vi } from "vitest";
import { realtimeAddress } from "../../src/adapters/http/openai-realtime.ts";
import { ServiceSocket } from "../../src/adapters/http/socket.ts";
import { OpenAiStandIn } from "../stand-ins/openai.ts";
import { started, until } from "./cloud-helpers.ts";

it.each(["before", "after"])("gives up on a peer that stops reading %s the handshake", async (when) => {
  const openai = await started(new OpenAiStandIn());
  const endpoint = { baseUrl: openai.env.OPENAI_BASE_URL, apiKey: openai.apiKey, isProvidersOwn: false };
  const [onError, onMessage] = [vi.fn(), vi.fn()];
  const socket = new ServiceSocket(realtimeAddress(endpoint, { intent: "transcription" }));
  socket.on("error", onError).on("message", onMessage);
  if (when === "after") {
    await until(() => onMessage.mock.calls.length);
    openai.peers[0]?.socket.pause();
  }
  for (let i = 0; i < 64; i++) socket.send(new Uint8Array(2 ** 20));
  expect(onError.mock.calls.map(String)).toEqual(["Error: the service has stopped reading"]);
});
