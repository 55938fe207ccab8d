import { Graph, type Value } from "./graph.ts";
import { quantise, transpose, type Weights, ZERO_LEVEL } from "./weights.ts";

/** Every size of Whisper has attention heads of this width. */
export const HEAD_WIDTH = 64;

/** Keys as [heads, HEAD_WIDTH, rows] and values as [heads, rows, HEAD_WIDTH], ready to be multiplied. */
export interface Memory {
  keys: Value;
  values: Value;
}

/** In WebAssembly, bytes multiply many rows twice as fast as floats do, and floats one row three times as fast. */
type Precision = "bytes" | "floats";

/** A graph that knows the parts of a transformer. `name` is a part's name in the weights; `x` is [rows, width]. */
export class Layers extends Graph {
  readonly #weights: Weights;
  readonly #precision: Precision;

  constructor(weights: Weights, precision: Precision) {
    super();
    this.#precision = precision;
    this.#weights = weights;
  }

  weight(name: string): Value {
    const { data, shape } = this.#weights(name);
    return this.floats(data, shape);
  }

  add(a: Value, b: Value): Value {
    return this.op("Add", [a, b]);
  }

  gelu(x: Value): Value {
    return this.op("com.microsoft:Gelu", [x]);
  }

  normalise(name: string, x: Value): Value {
    return this.op("LayerNormalization", [x, this.weight(`${name}.weight`), this.weight(`${name}.bias`)]);
  }

  convolve(name: string, x: Value, stride: number): Value {
    const inputs = [x, this.weight(`${name}.weight`), this.weight(`${name}.bias`)];
    return this.gelu(this.op("Conv", inputs, { strides: [stride], pads: [1, 1] }));
  }

  /** A linear layer's weights as [inputs, outputs]. */
  matrix(name: string): Value {
    const { data, shape } = transpose(this.#weights(`${name}.weight`));
    return this.floats(data, shape);
  }

  project(name: string, x: Value): Value {
    if (this.#precision === "floats") return this.op("MatMul", [x, this.matrix(name)]);
    const { levels, scales, shape } = quantise(this.#weights(`${name}.weight`));
    const zeros = new Uint8Array(scales.length).fill(ZERO_LEVEL);
    const matrix = [this.bytes(levels, shape), this.floats(scales), this.bytes(zeros)];
    return this.op("com.microsoft:DynamicQuantizeMatMul", [x, ...matrix]);
  }

  linear(name: string, x: Value): Value {
    return this.add(this.project(name, x), this.weight(`${name}.bias`));
  }

  remember(name: string, x: Value): Memory {
    return {
      keys: this.#splitHeads(this.project(`${name}.k_proj`, x), [1, 2, 0]),
      values: this.#splitHeads(this.linear(`${name}.v_proj`, x), [1, 0, 2]),
    };
  }

  /** `bias` is added to the score of each row of `memory`. */
  attend(name: string, x: Value, memory: Memory, bias: Value): Value {
    const queries = this.op("Mul", [this.linear(`${name}.q_proj`, x), this.scalar(HEAD_WIDTH ** -0.5)]);
    const scores = this.add(this.op("MatMul", [this.#splitHeads(queries, [1, 0, 2]), memory.keys]), bias);
    const mixed = this.op("MatMul", [this.op("Softmax", [scores]), memory.values]);
    return this.linear(`${name}.out_proj`, this.op("Flatten", [this.op("Transpose", [mixed], { perm: [1, 0, 2] })]));
  }

  feedForward(layer: string, x: Value): Value {
    const wide = this.gelu(this.linear(`${layer}.fc1`, this.normalise(`${layer}.final_layer_norm`, x)));
    return this.add(x, this.linear(`${layer}.fc2`, wide));
  }

  #splitHeads(x: Value, perm: number[]): Value {
    return this.op("Transpose", [this.op("Reshape", [x, this.integers(0, -1, HEAD_WIDTH)])], { perm });
  }
}
