import { generateKeyPairSync } from "node:crypto";
import { describe, expect, it } from "vitest";
import { TELNYX } from "../../../src/adapters/line/telnyx-frames.ts";
import { decodeAlaw } from "../../../src/audio/alaw.ts";
import { readSettings } from "../../../src/server/settings.ts";
import { eventually, FakeReceptionist } from "../../server/fixtures.ts";
import { signedHeaders } from "../../stand-ins/telnyx.ts";
import { serveLines } from "./phones.ts";

const BODY = "CallSid=v3%3A1&From=%2B15550100199&To=%2B15550100100";

describe("the webhook", () => {
  it("answers only what Telnyx signed in the last five minutes", async () => {
    const { url, logged } = await serveLines();
    const status = async (headers: Record<string, string>, body?: string) =>
      (await fetch(`${url}/telnyx/voice`, { method: "POST", headers, body })).status;
    expect(await status(signedHeaders(BODY), BODY)).toBe(200);
    expect(await status(signedHeaders("To=1"), "To=1")).toBe(400);
    expect(await status(signedHeaders(BODY), `${BODY}1`)).toBe(403);
    expect(await status({})).toBe(403);
    for (const headers of [
      signedHeaders(BODY, Date.now() - 400_000),
      signedHeaders(BODY, Date.now() + 400_000),
      signedHeaders(BODY, Number.NaN),
      signedHeaders(BODY, Date.now(), generateKeyPairSync("ed25519").privateKey),
      { ...signedHeaders(BODY), "telnyx-signature-ed25519": "short" },
    ]) {
      expect(await status(headers, BODY)).toBe(403);
    }
    expect(logged()).toMatch(/check TELNYX_PUBLIC_KEY.*check this machine's clock/s);
  });

  it("refuses everything without a key, and does not quote a wrong one", async () => {
    const { dial } = await serveLines({ env: { TELNYX_PUBLIC_KEY: "" } });
    await expect(dial.telnyx()).rejects.toThrow("403");
    expect(() => readSettings({ TELNYX_PUBLIC_KEY: "KEY01_private" })).toThrow(/^TELNYX_PUBLIC_KEY(?!.*private)/);
  });

  it("gives a repeated webhook the same token, which opens one stream", async () => {
    const { telnyx, desk, logged } = await serveLines();
    const [phone, copy] = [telnyx(), telnyx()];
    const texml = await phone.ring();
    expect(await phone.ring()).toEqual(texml);
    await phone.connect(texml);
    await desk.call();
    await copy.connect(texml);
    await copy.ended;
    expect([copy.closeCode, desk.calls.length]).toEqual([1008, 1]);
    expect(logged()).not.toContain(texml[0]?.children[0]?.children[1]?.attributes.value);
  });

  it("has Telnyx apologise for a lost stream, in the agent's language", async () => {
    const { dial, desk } = await serveLines({ receptionists: [new FakeReceptionist("Desk", [], ["es"])] });
    const phone = await dial.telnyx();
    await desk.call();
    phone.drop();
    await phone.ended;
    expect(phone.announcements).toEqual([expect.stringMatching(/^Lo sentimos/)]);
  });
});

describe("the stream", () => {
  it("decodes A-law as G.711 has it", () => {
    const values = [...decodeAlaw(Uint8Array.of(0xd5, 0x55, 0xc5, 0x80, 0xaa, 0x2a))].map((sample) => sample * 32768);
    expect(values).toEqual([8, -8, 264, 5504, 32256, -32256]);
  });

  it("hears an A-law call whose frames come out of order", async () => {
    const { dial, desk } = await serveLines();
    const phone = await dial.telnyx({ encoding: "PCMA", swaps: true });
    phone.say(Float32Array.from({ length: 640 }, (_, at) => (1 + Math.floor(at / 160)) / 10));
    const call = await desk.call();
    const levels = () => [...call.audio()].filter((_, at) => at % 160 === 0).map((sample) => Math.round(sample * 10));
    await eventually(() => expect(levels().join("")).toContain("1234"));
  });

  it.each([
    ["waits for a chunk that is late", [1, 3, 4, 2], "1 2 3 4"],
    ["ignores a repeat", [1, 1, 3, 3, 2, 2], "1 2 3"],
    ["gives up on lost chunks, and keeps time", [1, 4, 5, 6, 7, 8, 9, 2, 10], "1 +40 4 5 6 7 8 9 10"],
    ["is not held up by one wild number", [1, 9e9, 2, 3], "1 2 3"],
  ])("%s", (_, chunks, expected) => {
    const place = TELNYX.newPlacer();
    const placed = chunks.flatMap((chunk) => place(chunk, new Float32Array(160).fill(chunk)));
    expect(placed.map(({ gapMs, samples }) => (gapMs ? `+${gapMs} ` : "") + samples[0]).join(" ")).toBe(expected);
  });

  it("refuses a codec that it cannot decode", async () => {
    const { dial, desk, logged } = await serveLines({ limits: { framesBeforeStart: 2 } });
    await (await dial.telnyx({ encoding: "G722" })).ended;
    expect(desk.calls).toEqual([]);
    expect(logged()).toContain("not 8 kHz mu-law or A-law");
  });

  it("logs the first error that Telnyx reports, and carries on", async () => {
    const { dial, desk, logged } = await serveLines();
    const phone = await dial.telnyx();
    for (const code of [100004, 100005]) phone.sendRaw(JSON.stringify({ event: "error", payload: { code } }));
    phone.press("1");
    const call = await desk.call();
    await eventually(() => expect(call.signals()).toEqual([{ type: "key", key: "1" }]));
    expect(logged().match(/"code":\d+/g)).toEqual(['"code":100004']);
  });
});
