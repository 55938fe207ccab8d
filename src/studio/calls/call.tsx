import { useMemo } from "preact/hooks";
import type { CallView } from "../../insight/views/calls.ts";
import { type Query, useAnswer } from "../api.ts";
import { moment } from "../format.ts";
import { Loading } from "../parts/loading.tsx";
import { filled, Slots } from "../parts/slots.tsx";
import { linkTo } from "../route.ts";
import { Player } from "../timeline/player.ts";
import { TimelineCard } from "../timeline/timeline.tsx";
import { Viewport } from "../timeline/viewport.ts";
import { Conversation } from "./conversation.tsx";
import { callerOf, Ending } from "./ending.tsx";
import { MarkList } from "./mark-list.tsx";
import { SaveScenario } from "./save-scenario.tsx";
import "./call.css";

function Facts({ call }: { call: CallView }) {
  const slots = filled(call.slots);
  return (
    <section class="card stack">
      <h2>{slots.length ? "Slots" : "No slots were filled"}</h2>
      <Slots slots={slots} />
      <p class="quiet">
        Call <code>{call.id}</code>
      </p>
    </section>
  );
}

function Call({ call, path }: { call: CallView; path: string }) {
  const { timeline } = call;
  const viewport = useMemo(() => new Viewport(timeline.durationMs), [timeline]);
  const player = useMemo(() => new Player(viewport), [viewport]);
  const recording = call.hasRecording ? { sound: `${path}/recording`, peaks: `${path}/peaks` } : null;
  const isTyped = call.line === "chat";
  return (
    <>
      <div class="toolbar">
        <div class="title">
          <h1>{callerOf(call)}</h1>
          <Ending call={call} />
          <p class="quiet">{[call.agent, moment(call.startedAt), call.line].join(" · ")}</p>
        </div>
        {recording && (
          <a class="button" href={recording.sound} download={`${call.id}.wav`}>
            Download recording
          </a>
        )}
        <SaveScenario path={`${path}/scenario`} />
      </div>
      {call.notices.map((notice) => (
        <p key={notice} class="notice">
          {notice}
        </p>
      ))}
      <TimelineCard timeline={timeline} recording={recording} isTyped={isTyped} viewport={viewport} player={player} />
      <div class="below">
        <div class="stack">
          {!isTyped && <MarkList timeline={timeline} player={player} canPlay={call.hasRecording} />}
          <Facts call={call} />
        </div>
        <Conversation timeline={timeline} player={call.hasRecording ? player : null} />
      </div>
    </>
  );
}

export function CallPage({ id, listQuery }: { id: string; listQuery: Query }) {
  const path = `api/calls/${encodeURIComponent(id)}`;
  const { answer: call, problem } = useAnswer<CallView>(path);
  return (
    <div class="stack call-page">
      <a class="back" href={linkTo("calls", undefined, listQuery)}>
        <span aria-hidden="true">← </span>All calls
      </a>
      {call ? <Call call={call} path={path} /> : <Loading problem={problem} />}
    </div>
  );
}
