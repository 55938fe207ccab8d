// What the services were doing, and what came of it.
import type { JournalEntry } from "../../runtime/records.ts";
import { describeMatches, describeQueries, isSearchTimeout, TOO_SLOW } from "../search.ts";
import type { Work } from "../views/timeline.ts";
import type { TimedSentence } from "./sentences.ts";

const LONGEST_DETAIL_CHARS = 600;

const brief = (value: unknown) => {
  const text = JSON.stringify(value);
  return text.length > LONGEST_DETAIL_CHARS ? `${text.slice(0, LONGEST_DETAIL_CHARS)}…` : text;
};

export function workOf(journal: readonly JournalEntry[], sentences: readonly TimedSentence[]): Work[] {
  const all: Work[] = [];
  const known = new Map<string, Work>();
  const running = new Set<Work>();
  const spoken = new Set(
    sentences.flatMap(({ generation, sounded, isFiller }) => (sounded && !isFiller ? generation : [])),
  );
  // A reading says nothing itself, so it counts as used if its words became a turn.
  const committed = new Set(journal.flatMap(({ body }) => (body.type === "turn.committed" ? body.generation : [])));

  let atMs = 0;
  let isReading = false;
  const begin = (key: string, kind: Work["kind"], label = "", detail?: string) => {
    const work: Work = { kind, label, detail, fromMs: atMs, toMs: atMs, result: "discarded" };
    all.push(work);
    known.set(key, work);
    running.add(work);
  };
  const end = (work: Work | undefined, changes: Partial<Work> = {}) => {
    if (work && running.delete(work)) Object.assign(work, changes, { toMs: atMs });
  };
  const abort = (kind: Work["kind"]) => {
    for (const work of running) if (work.kind === kind) end(work);
  };

  for (const entry of journal) {
    const { body } = entry;
    atMs = entry.atMs;
    const model = known.get("model");
    if (isSearchTimeout(body)) end(known.get("search"), { result: "failed", detail: TOO_SLOW });

    switch (body.type) {
      case "transcript.request":
        begin(`heard ${body.toMs}`, "transcription");
        break;
      case "transcript.ready":
        end(known.get(`heard ${body.toMs}`), { result: "done", label: body.text });
        break;
      case "transcript.failed":
        end(known.get(`heard ${body.toMs}`), { result: "failed", detail: body.cause });
        break;
      case "transcript.abort":
        abort("transcription");
        break;
      case "search.request":
        begin("search", "search", describeQueries(body.request));
        break;
      case "search.done": {
        const result = body.cause ? "failed" : committed.has(body.generation) ? "done" : "discarded";
        end(known.get("search"), { result, detail: body.cause ?? describeMatches(body.matches) });
        break;
      }
      case "search.abort":
        abort("search");
        break;
      case "model.request":
        isReading = body.request.schema !== undefined;
        begin("model", "model");
        break;
      case "model.text":
        if (model && running.has(model)) model.label += body.text;
        break;
      case "model.done": {
        const isUsed = body.toolCalls.length > 0 || (isReading ? committed : spoken).has(body.generation);
        const detail = body.toolCalls.map(({ name }) => name).join(", ") || undefined;
        end(model, { result: isUsed ? "done" : "discarded", detail });
        break;
      }
      case "model.failed":
        end(model, { result: "failed", detail: body.cause });
        break;
      case "model.abort":
        abort("model");
        break;
      case "call.fault":
        if (model?.toMs === atMs && body.cause.startsWith("model:"))
          Object.assign(model, { result: "failed", detail: body.cause });
        break;
      case "tool.request":
        begin(`tool ${body.id}`, "tool", body.call.tool, brief(body.call.args));
        break;
      case "tool.settled": {
        const [work, { result }] = [known.get(`tool ${body.id}`), body];
        const answer = brief(result.status === "done" ? result.value : result.error);
        end(work, { result: result.status, detail: `${work?.detail} → ${answer}` });
        break;
      }
      case "tool.abort": {
        const work = known.get(`tool ${body.id}`);
        end(work, {
          result: body.id.startsWith("read-") ? "failed" : "unknown",
          detail: `${work?.detail} → ${TOO_SLOW}`,
        });
        break;
      }
      case "tool.discarded": {
        const work = known.get(`tool ${body.id}`);
        end(work);
        if (work) work.result = "discarded";
      }
    }
  }
  for (const work of running) work.toMs = atMs;
  return [...all, ...sentences.map(synthesisOf)].sort((a, b) => a.fromMs - b.fromMs);
}

function synthesisOf({ text, preparedMs, readyMs, overMs, sounded, failure }: TimedSentence): Work {
  const result = failure ? "failed" : sounded ? "done" : "discarded";
  const toMs = readyMs ?? overMs ?? preparedMs;
  return { kind: "synthesis", label: text, fromMs: preparedMs, toMs, result, detail: failure };
}
