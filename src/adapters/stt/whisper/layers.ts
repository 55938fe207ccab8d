import { elements, Graph, type Value } from "./graph.ts";
import { quantise, type Weights, zeroLevel } from "./weights.ts";

/** Every size of Whisper has attention heads of this width. */
export const headWidth = 64;

/** Keys as [heads, headWidth, rows] and values as [heads, rows, headWidth], ready to be multiplied. */
export interface Memory {
  keys: Value;
  values: Value;
}

/** A graph that knows the parts of a transformer. `name` is a part's name in the weights; `x` is [rows, width]. */
export class Layers extends Graph {
  readonly #weights: Weights;

  constructor(weights: Weights) {
    super();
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

  /** Multiplies in 8 bits, which WebAssembly does about twice as fast as floats. */
  project(name: string, x: Value): Value {
    const { levels, scales, shape } = quantise(this.#weights(`${name}.weight`));
    const zeros = new Uint8Array(scales.length).fill(zeroLevel);
    const matrix = [this.bytes(levels, shape), this.floats(scales), this.bytes(zeros)];
    return this.op("com.microsoft:DynamicQuantizeMatMul", [x, ...matrix]);
  }

  linear(name: string, x: Value): Value {
    return this.add(this.project(name, x), this.weight(`${name}.bias`));
  }

  /** Rows of an embedding table, which is kept in 8 bits. */
  embed(name: string, ids: Value): Value {
    const { levels, scales, shape } = quantise(this.#weights(`${name}.weight`));
    const columns = this.op("Cast", [this.op("Gather", [this.bytes(levels, shape), ids], { axis: 1 })], {
      to: elements.float32,
    });
    const centred = this.op("Sub", [columns, this.scalar(zeroLevel)]);
    return this.op("Transpose", [this.op("Mul", [centred, this.op("Gather", [this.floats(scales), ids])])]);
  }

  remember(name: string, x: Value): Memory {
    return {
      keys: this.#splitHeads(this.project(`${name}.k_proj`, x), [1, 2, 0]),
      values: this.#splitHeads(this.linear(`${name}.v_proj`, x), [1, 0, 2]),
    };
  }

  /** `bias` is added to the score of each row of `memory`. */
  attend(name: string, x: Value, memory: Memory, bias: Value): Value {
    const queries = this.op("Mul", [this.linear(`${name}.q_proj`, x), this.scalar(headWidth ** -0.5)]);
    const scores = this.add(this.op("MatMul", [this.#splitHeads(queries, [1, 0, 2]), memory.keys]), bias);
    const mixed = this.op("MatMul", [this.op("Softmax", [scores]), memory.values]);
    return this.linear(`${name}.out_proj`, this.op("Flatten", [this.op("Transpose", [mixed], { perm: [1, 0, 2] })]));
  }

  feedForward(layer: string, x: Value): Value {
    const wide = this.gelu(this.linear(`${layer}.fc1`, this.normalise(`${layer}.final_layer_norm`, x)));
    return this.add(x, this.linear(`${layer}.fc2`, wide));
  }

  #splitHeads(x: Value, perm: number[]): Value {
    return this.op("Transpose", [this.op("Reshape", [x, this.integers(0, -1, headWidth)])], { perm });
  }
}
