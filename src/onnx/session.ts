import { causeOf } from "../support/errors.ts";
import { onnx, type Session, type SessionOptions } from "./runtime.ts";

/** Loads an ONNX model from its file or its bytes. Loading and running both block the thread. */
export function createSession(model: string | Uint8Array, options?: SessionOptions): Promise<Session> {
  // Each model has a thread of its own. More would take the cores that the other models and the calls need.
  const threads = options?.intraOpNumThreads ?? 1;
  // WebAssembly reads this once, for the thread's first model.
  onnx.env.wasm.numThreads = threads;
  return onnx.InferenceSession.create(model as string, {
    logSeverityLevel: 3,
    // Inputs differ in length, so a block planned for each length would only add to the memory held.
    enableMemPattern: false,
    ...options,
    intraOpNumThreads: threads,
    // An x64 processor without VNNI would overflow on signed bytes, unless it is asked for precision.
    extra: {
      session: { x64quantprecision: "1", intra_op: { allow_spinning: "0" }, ...(options?.extra?.session as object) },
    },
  });
}

export async function openSession(file: string, options?: SessionOptions): Promise<Session> {
  try {
    return await createSession(file, options);
  } catch (error) {
    throw new Error(`Could not load the model ${file}: ${causeOf(error)}`);
  }
}
