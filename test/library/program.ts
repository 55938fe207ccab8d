// A user's program, which has to compile against the declarations that ship.
import { type Model, type Recogniser, serve, ToolError, type ToolFunction, type Voice } from "turno";

export const recogniser: Recogniser = {
  transcribe: async ({ samples }) => (samples.length ? "What do you sell?" : ""),
};

export const model: Model = {
  async *complete({ messages }) {
    yield { type: "text", text: `You asked: ${messages.at(-1)?.content}` };
  },
};

export const voice: Voice = {
  id: "hum",
  async *speak({ sampleRate }) {
    yield { samples: Float32Array.from({ length: sampleRate / 10 }, (_, at) => 0.3 * Math.sin(at)) };
  },
};

export const stock: ToolFunction = ({ item }) => {
  if (item !== "teapot") throw new ToolError(404);
  return { left: 3 };
};

// @ts-expect-error The options are typed.
export const mistaken = () => serve({ agents: "shop" });
