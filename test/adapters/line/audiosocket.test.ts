import { Duplex } from "node:stream";
import { pino } from "pino";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { AudioSocketLine } from "../../../src/adapters/line/audiosocket.ts";
import { decodePcm16, joinSamples } from "../../../src/audio/pcm.ts";
import { LIMITS } from "../../../src/server/limits.ts";
import { readSettings } from "../../../src/server/settings.ts";
import { eventually, FakeCall } from "../../server/fixtures.ts";
import { ASTERISK_ENV, frame } from "../../stand-ins/asterisk.ts";
import { hum, humMs, serveLines } from "./phones.ts";

describe("letting a call in", () => {
  it("is off without a port, listens on loopback, and needs a secret", async () => {
    const { dial, audioSocketPort } = await serveLines({ env: { AUDIOSOCKET_PORT: "" } });
    expect(audioSocketPort).toBeNaN();
    await expect(dial.asterisk()).rejects.toThrow(/ 4\d\d/);
    expect(readSettings(ASTERISK_ENV).audioSocket?.host).toBe("127.0.0.1");
    expect(() => readSettings({ ...ASTERISK_ENV, AUDIOSOCKET_SECRET: "short" })).toThrow("at least 16");
  });

  it("says which variable to change when the port is taken", async () => {
    const { audioSocketPort } = await serveLines();
    await expect(serveLines({ env: { AUDIOSOCKET_PORT: String(audioSocketPort) } })).rejects.toThrow(
      "AUDIOSOCKET_PORT",
    );
  });

  it("takes a UUID once, and only if it was registered with the secret", async () => {
    const { url, asterisk, audioSocketPort, desk, logged } = await serveLines();
    await expect(asterisk({ uuid: "1" }).register(url)).rejects.toThrow("400");
    const stranger = asterisk({ secret: "a-wrong-dialplan-secret" });
    await expect(stranger.register(url)).rejects.toThrow("403");
    const phone = asterisk({ uuid: crypto.randomUUID().toUpperCase() });
    await phone.register(url);
    await phone.connect(audioSocketPort, frame(0x03, Buffer.from("5")));
    const call = await desk.call();
    await eventually(() => expect(call.signals()).toEqual([{ type: "key", key: "5" }]));
    for (const refused of [stranger, asterisk(phone.form)]) {
      await refused.connect(audioSocketPort);
      await refused.ended;
    }
    expect(desk.calls).toHaveLength(1);
    expect(logged()).not.toContain("dialplan-secret");
  });

  it("refuses a call that was registered before the server began to stop", async () => {
    const { server, url, dial, asterisk, audioSocketPort, desk } = await serveLines({
      env: { TURNO_DRAIN_MS: "60000" },
    });
    await dial.asterisk();
    await desk.call();
    const late = asterisk();
    await late.register(url);
    void server.close();
    await late.connect(audioSocketPort);
    await late.ended;
    expect(desk.calls).toHaveLength(1);
  });

  it("closes the oldest of too many idle sockets, and one that opens with something else", async () => {
    const { asterisk, audioSocketPort } = await serveLines({ limits: { unstartedSockets: 1, startMs: 600_000 } });
    const [idle, confused] = [asterisk(), asterisk()];
    await idle.open(audioSocketPort);
    await confused.open(audioSocketPort);
    await idle.ended;
    confused.sendRaw(frame(0x10, Buffer.alloc(320)));
    await confused.ended;
  });

  it("closes a socket that never names its call", async () => {
    const { asterisk, audioSocketPort, logged } = await serveLines({ limits: { startMs: 10 } });
    const idle = asterisk();
    await idle.open(audioSocketPort);
    await idle.ended;
    expect(logged()).toContain("no UUID came");
  });
});

describe("on a virtual clock", () => {
  function open({ reads = true, limits = {} } = {}) {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
    onTestFinished(() => void vi.useRealTimers());
    const frames: Float32Array[] = [];
    const socket = new Duplex({
      read() {},
      write(bytes: Buffer, _encoding, done) {
        frames.push(decodePcm16(bytes.subarray(3)));
        if (reads) done();
      },
    });
    const options = { socket, streamSid: "1", limits: { ...LIMITS, ...limits }, log: pino({ level: "silent" }) };
    const call = new FakeCall(new AudioSocketLine(options), { line: "asterisk", from: null, to: null });
    call.listen();
    return { call, socket, sent: () => joinSamples(frames) };
  }

  it("sends a frame every 20 ms, silence included, and reports a mark when its last frame is over", async () => {
    const { call, sent } = open();
    call.line.play(hum(90));
    call.line.mark("end");
    await vi.advanceTimersByTimeAsync(99);
    expect([sent().length / 8, humMs(sent()), call.signals()]).toEqual([100, 90, []]);
    await vi.advanceTimersByTimeAsync(1);
    expect(call.signals()).toHaveLength(1);
    await vi.advanceTimersByTimeAsync(2899);
    expect(sent().length / 8).toBe(3000);
  });

  it("voids a mark that is cleared by the listener of the one before", async () => {
    const { call } = open();
    call.onEvent = () => call.line.clear();
    call.line.mark("first");
    call.line.mark("second");
    await vi.advanceTimersByTimeAsync(100);
    expect(call.signals()).toEqual([{ type: "mark", name: "first" }]);
  });

  it("keeps the audio clock running for a phone that sends no silence, until the stream counts as lost", async () => {
    const { call } = open({ limits: { stallMs: 1010 } });
    await vi.advanceTimersByTimeAsync(1000);
    expect(call.audio().length / 8).toBe(1000);
    await vi.advanceTimersByTimeAsync(10);
    expect(await call.ended).toMatchObject({ reason: "caller-hung-up" });
    expect(vi.getTimerCount()).toBe(0);
  });

  it("drops a peer that leaves even our silence unread", async () => {
    const { call, socket } = open({ reads: false, limits: { unsentBytes: 10_000 } });
    await vi.advanceTimersByTimeAsync(1000);
    expect([call.signals(), socket.destroyed, vi.getTimerCount()]).toEqual([[{ type: "closed" }], true, 0]);
  });

  it.each([0x00, 0xff])("closes on a frame of kind %i, and hears nothing after it", async (kind) => {
    const { call, socket } = open();
    socket.push(Buffer.concat([frame(kind, Buffer.of()), frame(0x03, Buffer.from("1"))]));
    await vi.advanceTimersByTimeAsync(LIMITS.socketCloseMs + 100);
    await call.ended;
    expect(call.events).toEqual([{ type: "closed" }]);
  });
});
