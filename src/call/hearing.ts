// From the caller's sound to their words: when to transcribe, and what a transcript amounts to.
import { ONSET_CHARS } from "../dialog/continuation.ts";
import { endOf, hasReached } from "../dialog/history.ts";
import { callWordsOf, hintsFor, isBackchannel, requestIn, withoutPhantoms, wordsOf } from "../language/index.ts";
import type { Call, Hearing, SoundKind } from "./context.ts";
import { callersOwnWords, LONGEST_ECHO_MS } from "./echo.ts";
import { silenceAfter } from "./endpointing.ts";
import type { Emit, EventOf, Tick } from "./events.ts";
import { isAudible } from "./playback.ts";
import { expectationOf, isLeaving, localeOf, standingDialog } from "./reply.ts";
import { judgeVoices, levelOf, setGate } from "./voices.ts";

/** A detector fires late, so a transcription starts this much before it did. */
const LEAD_IN_MS = 300;
/** How much of a wordless sound is kept, in case a word had just begun at its end. */
const KEPT_NOISE_MS = 1000;
/** An echo begins within the first few words of a reply. */
const ECHO_ONSET_CHARS = 25;
/** Less voice than this is no evidence that anything was said. */
const LEAST_VOICED_MS = 90;

export function hearingFrom(call: Call, sinceMs: number): Hearing {
  const { playback, line } = call;
  const overlapped = isAudible(call);
  const inTail = line.echoes && sinceMs < (playback.recent.at(-1)?.atMs ?? 0) + LONGEST_ECHO_MS;
  return {
    sinceMs,
    fromMs: Math.max(call.spentUntilMs, sinceMs - LEAD_IN_MS),
    askedToMs: sinceMs,
    heardToMs: sinceMs,
    isPrefix: false,
    hasRetried: false,
    kind: "unknown",
    voicedMs: 0,
    levelDb: null,
    words: "",
    preparedWords: "",
    wordsEndMs: sinceMs,
    waitMs: 0,
    began: playback.heard,
    askedAt: playback.heard,
    overlapped: overlapped || inTail,
    isAtOnset: overlapped && playback.runChars <= ONSET_CHARS,
    mayBeEcho: inTail || (overlapped && (line.echoes || playback.runChars <= ECHO_ONSET_CHARS)),
    background: null,
  };
}

export function withHearing(call: Call, changes: Partial<Hearing>): Call {
  return call.hearing ? { ...call, hearing: { ...call.hearing, ...changes } } : call;
}

/** Each transcription covers the whole sound so far, so that a pause in mid-word or mid-number loses nothing. */
export function transcribe(call: Call, toMs: number, isPrefix: boolean, emit: Emit): Call {
  if (!call.hearing) return call;
  const { language } = call.dialog;
  const expectation = expectationOf(call);
  const interruptions = isAudible(call) ? callWordsOf(language).prompts.interruptions : [];
  emit({
    type: "transcript.request",
    fromMs: call.hearing.fromMs,
    toMs,
    languages: [language, ...call.script.languages.filter((other) => other !== language)],
    expect: expectation.expect,
    hints: [...new Set([...hintsFor(expectation, language), ...interruptions])],
  });
  return withHearing(call, { askedToMs: toMs, isPrefix, askedAt: call.playback.heard });
}

type Transcript = EventOf<"transcript.ready">;

/** Takes the words that may be the caller's. If another voice is mixed in with them, they are transcribed again without it. */
export function takeTranscript(call: Call, transcript: Transcript, emit: Emit): Call {
  const { hearing } = call;
  const { toMs, voicedMs, levelsDb = [] } = transcript;
  if (!hearing || toMs <= hearing.heardToMs) return call;
  const text = withoutPhantoms(transcript.text, voicedMs >= LEAST_VOICED_MS);
  // The agent's own voice is faint too, but comes only while it speaks.
  if (text && !callersOwnWords(call, hearing, text, hearing.isPrefix))
    return takeWords(call, hearing, transcript, text);
  const { isOthers, gateDb } = judgeVoices(call, hearing, levelsDb, text);
  if (isOthers) return takeWords(setGate(call, gateDb ?? call.voices.gateDb, emit), hearing, transcript, "");
  if (gateDb !== undefined && toMs === hearing.askedToMs && !call.ending)
    return withHearing(setGate(call, gateDb, emit), { askedToMs: hearing.heardToMs });
  return takeWords(call, hearing, transcript, isChatter(call, hearing, text) ? "" : text);
}

/** On a crowded line, only a request such as "stop" holds up the agent's reply. */
function isChatter(call: Call, hearing: Hearing, text: string): boolean {
  const isReplying = call.playback.queue.length > 0 || call.dialog.move.type !== "listen";
  return call.line.isCrowded && isReplying && !hearing.words && !requestIn(text, call.dialog.language);
}

function takeWords(call: Call, hearing: Hearing, { toMs, voicedMs, levelsDb = [] }: Transcript, text: string): Call {
  const isPrefix = hearing.isPrefix || toMs < hearing.askedToMs;
  const { kind, words } = meaningOf(call, hearing, text, isPrefix);
  const echoedWords = wordsOf(text).length - wordsOf(words).length;
  // Once the agent is quiet and no echo has come, none will.
  const isClean = !isPrefix && !isAudible(call) && echoedWords === 0;
  const echoes = call.line.echoes || echoedWords > 1;
  const heard = withHearing(
    { ...call, line: { ...call.line, echoes } },
    { heardToMs: toMs, voicedMs, mayBeEcho: hearing.mayBeEcho && !isClean },
  );
  if (kind === "words") {
    // A sound that adds no words does not restart the wait.
    if (wordsOf(words).join() === wordsOf(hearing.words).join()) return withHearing(heard, { kind });
    const waitSetting = silenceAfter(call, words, hearing.overlapped);
    const wait = { wordsEndMs: toMs, waitMs: call.settings[waitSetting], waitSetting };
    return withHearing(heard, { kind, words, levelDb: levelOf(levelsDb), ...wait, background: null });
  }
  // Words are taken back only if nothing has come of them, and they were the start of a backchannel or an echo.
  if (hearing.words && (kind === "nothing" || hearing.preparedWords || call.turn.collided))
    return withHearing(heard, { kind: "words" });
  const isEcho = kind === "echo" && echoedWords > 1;
  const isLong = toMs - hearing.fromMs >= call.settings.noiseProbeMs;
  // A noise that has stopped is no longer the background to whatever comes next.
  const lasting = isPrefix || hearing.background === "echo" ? hearing.background : null;
  const slides = isLong || (isEcho && toMs - hearing.fromMs > KEPT_NOISE_MS);
  return withHearing(heard, {
    kind,
    words: "",
    background: isEcho ? "echo" : isLong && isPrefix && kind === "nothing" ? "noise" : lasting,
    ...(slides && isPrefix ? { fromMs: toMs - KEPT_NOISE_MS } : {}),
    ...(isEcho || (isLong && kind === "nothing") ? { began: hearing.askedAt } : {}),
  });
}

function meaningOf(call: Call, hearing: Hearing, text: string, isPrefix: boolean): { kind: SoundKind; words: string } {
  if (!wordsOf(text).length) return { kind: "nothing", words: "" };
  const words = callersOwnWords(call, hearing, text, isPrefix);
  if (!words) return { kind: "echo", words };
  if (hearing.preparedWords || !isAgentsTurn(call, hearing)) return { kind: "words", words };
  const { language } = localeOf(call, words);
  const request = requestIn(words, language);
  if (isBackchannel(words, language) || (isLeaving(call) && request === "goodbye"))
    return { kind: "backchannel", words };
  return { kind: request === "check-in" ? "check-in" : "words", words };
}

/** The sound began while the agent was at work, or had yet to reach its question, so a "yeah" answers nothing. */
function isAgentsTurn(call: Call, { overlapped, began }: Hearing): boolean {
  const { move } = call.dialog;
  if (move.type !== "listen") return true;
  if (!overlapped) return false;
  const { reply } = standingDialog(call);
  const question = reply.find((each) => each.text.endsWith("?") && (each.kind === "question" || each === reply.at(-1)));
  const asking = question ?? reply.findLast(({ kind }) => kind === "question");
  if (asking) return !hasReached(began, { sentenceId: asking.id, chars: asking.text.length / 2 });
  const last = reply.at(-1);
  return last !== undefined && !hasReached(began, endOf(last));
}

export const awaitsTranscript = ({ hearing }: Call) => hearing !== null && hearing.askedToMs > hearing.heardToMs;

/** The caller is silent, and all their sound has been transcribed. */
export function isFullyHeard(hearing: Hearing | null, silence: Tick): hearing is Hearing {
  return hearing !== null && hearing.heardToMs >= silence.sinceMs && hearing.heardToMs === hearing.askedToMs;
}

/** A voice answered the question, but yielded no words. */
export function isUnclear(call: Call, { kind, overlapped, voicedMs }: Hearing): boolean {
  const isWaiting = call.dialog.move.type === "listen" && !call.turn.before && !call.playback.queue.length;
  return kind === "nothing" && !overlapped && isWaiting && voicedMs >= call.settings.unclearVoiceMs;
}

export function dismissSound(call: Call): Call {
  const { hearing, filler, noiseSinceMs } = call;
  const isWaiting = call.dialog.move.type === "listen" && !call.playback.queue.length;
  return {
    ...call,
    hearing: null,
    spentUntilMs: hearing?.kind === "backchannel" ? hearing.heardToMs : call.spentUntilMs,
    noiseSinceMs: isWaiting ? (noiseSinceMs ?? hearing?.heardToMs ?? null) : null,
    // "Hello?" wants a sign of life.
    filler: { ...filler, isOwed: filler.isOwed || (hearing?.kind === "check-in" && !isAudible(call)) },
  };
}
