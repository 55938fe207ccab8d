import { expect, it, onTestFinished, vi } from "vitest";
import { deepgramRecogniser } from "../../../src/adapters/stt/deepgram.ts";
import { ANSWER_WAIT_MS } from "../../../src/adapters/stt/live-stream.ts";
import { AudioInput } from "../../../src/media/input/audio-input.ts";
import { DeepgramStandIn } from "../../stand-ins/deepgram.ts";
import { soundOf, wordsIn } from "../../stand-ins/hearing.ts";
import { neverAborted, started, stopTime, until } from "../cloud-helpers.ts";

async function setUp(model = "flux-general-en") {
  stopTime();
  const service = await started(new DeepgramStandIn());
  service.transcriptions.always((sound) => ({ text: wordsIn(sound) }));
  return { service, recogniser: deepgramRecogniser({ provider: "deepgram", model }, service.env) };
}

async function connect(model?: string, sampleRate = 8000) {
  const { service, recogniser } = await setUp(model);
  const stream = recogniser.stream({ sampleRate, languages: ["en", "es"] });
  onTestFinished(() => stream.close());
  const pause = (ms) => {
    for (let sent = 0; sent < ms; sent += 20) stream.sendPause(new Float32Array(sampleRate / 50));
  };
  const stretch = (words, pauseMs) => {
    for (const word of words.split(" ")) stream.send(soundOf(word, sampleRate));
    const finished = stream.finish();
    pause(pauseMs);
    return finished;
  };
  return { service, stream, pause, stretch, peer: await until(() => service.peers[0]) };
}

it.each([8000, 16_000])("gives timed words at the eager end of turn, and its verdict later, at %i Hz", async (rate) => {
  const { stream, stretch, pause } = await connect(undefined, rate);
  pause(400);
  expect(await stretch("next Tuesday", 320)).toEqual({
    text: "next Tuesday",
    confidence: 0.9,
    words: [
      { text: "next", startMs: 0, endMs: 60 },
      { text: "Tuesday", startMs: 60, endMs: 120 },
    ],
  });
  expect(stream.hasTurnEnded).toBe(false);
  pause(500);
  await until(() => stream.hasTurnEnded);
});

it("gives each stretch its own words, within a turn that resumes or trails off, and in the next", async () => {
  const { stream, stretch } = await connect();
  const all = await Promise.all([stretch("next", 40), stretch("Tuesday", 320), stretch("at", 900)]);
  expect(all.map(({ text }) => text)).toEqual(["next", "Tuesday", "at"]);
  expect(stream.hasTurnEnded).toBe(false);
  expect((await stretch("noon", 1000)).text).toBe("noon");
  expect((await stretch("no thanks", 320)).text).toBe("no thanks");
});

it("does the same when the words come without their times", async () => {
  const { stretch, peer } = await connect();
  const send = peer.send.bind(peer);
  peer.send = (info) => send({ ...info, words: info.words.map(({ word, confidence }) => ({ word, confidence })) });
  for (const words of ["next Tuesday", "noon"]) expect((await stretch(words, 320)).text).toBe(words);
});

it("keeps an untimed word that Flux hears just before a stretch begins", async () => {
  const { stream, stretch, pause, peer } = await connect();
  const send = peer.send.bind(peer);
  peer.send = (info) => send({ ...info, words: info.words.map(({ word, confidence }) => ({ word, confidence })) });
  expect((await stretch("noon", 320)).text).toBe("noon");
  pause(2400);
  await until(() => stream.hasTurnEnded);
  stream.sendPause(soundOf("next", 8000));
  pause(80);
  await until(() => !stream.hasTurnEnded);
  expect((await stretch("Tuesday", 320)).text).toBe("next Tuesday");
});

it("finds no words in a noise, and has words so far in a long stretch", async () => {
  const { stream, pause } = await connect();
  stream.send(new Float32Array(800).fill(0.01));
  const noise = stream.finish();
  pause(800);
  expect(await noise).toEqual({ text: "" });
  stream.send(soundOf("no thanks", 8000));
  await until(() => stream.partial === "no thanks");
});

it("changes key terms on the same connection, and names languages only to the model that takes them", async () => {
  const { service, stream, stretch, peer } = await connect("flux-general-multi");
  stream.setHints(["Tuesday"]);
  expect((await stretch("Tuesday", 320)).text).toBe("Tuesday");
  expect(peer.frames).toContain('{"type":"Configure","keyterms":["Tuesday"]}');
  expect(peer.url.searchParams.getAll("language_hint")).toEqual(["en", "es"]);
  expect(service.peers).toHaveLength(1);
});

it.each([
  ["drops", (peer) => peer.socket.terminate()],
  ["fails", (peer) => peer.complain("It broke.")],
  ["goes quiet", () => vi.advanceTimersByTime(ANSWER_WAIT_MS)],
])("fails the stretch and has no verdict when the connection %s, and connects for the next", async (_, breakIt) => {
  const { stream, stretch, peer } = await connect();
  const lost = stretch("no", 0);
  breakIt(peer);
  await expect(lost).rejects.toThrow("deepgram transcription");
  expect(stream.hasTurnEnded).toBeUndefined();
  expect((await stretch("next Tuesday", 320)).text).toBe("next Tuesday");
});

it("sends a recording to Nova, since Flux takes none", async () => {
  const { recogniser } = await setUp();
  const request = { samples: soundOf("no", 8000), sampleRate: 8000, languages: ["en"], expect: "yes_no", hints: [] };
  expect(await recogniser.transcribe(request, neverAborted())).toMatchObject({ text: "no" });
});

it("hears a call's whole line once, and its words and verdict reach the statechart", async () => {
  const { service, recogniser } = await setUp();
  const detector = { open: () => ({ frameSamples: 160, probability: async () => 1, close() {} }) };
  const [events, ticks] = [[], []];
  const line = { sampleRate: 8000, languages: ["en"] };
  const input = new AudioInput(
    { detector, recogniser },
    line,
    (event) => events.push(event),
    (tick) => ticks.push(tick),
  );
  onTestFinished(() => input.close());
  const hear = async (samples) => {
    input.hear(samples);
    await until(() => ticks.at(-1)?.atMs === input.nowMs);
  };
  for (const sound of [new Float32Array(3200), soundOf("next Tuesday", 8000), new Float32Array(320)]) await hear(sound);
  const transcribed = input.transcribe({ fromMs: 100, toMs: 520, languages: ["en"], expect: "date", hints: [] });
  await hear(new Float32Array(1920));
  await transcribed;
  expect(events).toMatchObject([{ text: "next Tuesday", confidence: 0.9, speechEndMs: 620 }]);
  await hear(new Float32Array(640));
  expect(ticks.at(-1).hasTurnEnded).toBe(false);
  while (!ticks.at(-1).hasTurnEnded) await hear(new Float32Array(640)).then(() => new Promise(setImmediate));
  const sent = () => service.peers[0].frames.reduce((sum, { length }) => sum + length, 0);
  await until(() => sent() >= input.nowMs * 8);
  expect([sent(), service.requests.filter(({ method }) => method === "POST")]).toEqual([input.nowMs * 8, []]);
});

it("says once that its stream has failed, and hears each turn from a recording", async () => {
  const { recogniser } = await setUp();
  const detector = { open: () => ({ frameSamples: 160, probability: async () => 1, close() {} }) };
  const stream = (options) =>
    Object.assign(recogniser.stream(options), { finish: () => Promise.reject(new Error("gone")) });
  const [events, ticks, warnings] = [[], [], []];
  const input = new AudioInput(
    { detector, recogniser: { stream, transcribe: async () => "next Tuesday" } },
    { sampleRate: 8000, languages: ["en"] },
    ...[events, ticks, warnings].map((list) => (each) => list.push(each)),
  );
  onTestFinished(() => input.close());
  for (const _ of ["first", "second"]) {
    const fromMs = input.nowMs + 100;
    for (const sound of [new Float32Array(3200), soundOf("next Tuesday", 8000), new Float32Array(640)])
      input.hear(sound);
    await until(() => ticks.at(-1)?.atMs === input.nowMs);
    await input.transcribe({ fromMs, toMs: input.nowMs, languages: ["en"], expect: "date", hints: [] });
  }
  expect(events).toMatchObject([{ text: "next Tuesday" }, { text: "next Tuesday" }]);
  expect(warnings).toEqual(["the STT's stream failed, so a recording is sent instead: gone"]);
});
