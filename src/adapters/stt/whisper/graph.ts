import { InferenceSession } from "onnxruntime-web";
import protobuf from "protobufjs";

// The fields of onnx.proto that a graph needs here, under their numbers there.
const modelProto = protobuf
  .parse(`
    syntax = "proto2";
    message Model { optional int64 ir_version = 1; optional Graph graph = 7; repeated Opset opsets = 8; }
    message Opset { optional string domain = 1; optional int64 version = 2; }
    message Graph { repeated Node nodes = 1; repeated Tensor constants = 5; repeated Port inputs = 11; repeated Port outputs = 12; }
    message Node { repeated string inputs = 1; repeated string outputs = 2; optional string operator = 4; repeated Attribute attributes = 5; optional string domain = 7; }
    message Attribute { optional string name = 1; optional int64 int = 3; repeated int64 ints = 8; optional int32 type = 20; }
    message Tensor { repeated int64 shape = 1; optional int32 element = 2; optional string name = 8; optional bytes data = 9; }
    message Port { optional string name = 1; optional Type type = 2; }
    message Type { optional TensorType tensor = 1; }
    message TensorType { optional int32 element = 1; }
  `)
  .root.lookupType("Model");

export const elements = { float32: 1, uint8: 2, int32: 6, int64: 7 };
const attributeTypes = { int: 2, ints: 7 };
const opsets = [
  { domain: "", version: 17 },
  { domain: "com.microsoft", version: 1 },
];

/** The name of a tensor in a graph. */
export type Value = string;

/** Builds an ONNX graph one operator at a time. */
export class Graph {
  readonly #nodes: object[] = [];
  readonly #constants: object[] = [];
  readonly #inputs: object[] = [];

  input(name: string, element: keyof typeof elements = "float32"): Value {
    this.#inputs.push(port(name, element));
    return name;
  }

  floats(data: Float32Array, shape: readonly number[] = [data.length]): Value {
    return this.#constant("float32", data, shape);
  }

  bytes(data: Uint8Array, shape: readonly number[] = [data.length]): Value {
    return this.#constant("uint8", data, shape);
  }

  scalar(value: number): Value {
    return this.floats(Float32Array.of(value), []);
  }

  integers(...values: number[]): Value {
    return this.#constant("int64", BigInt64Array.from(values, BigInt), [values.length]);
  }

  /** `operator` is one of ONNX's, or `com.microsoft:Name` for one of ONNX Runtime's own. */
  op(operator: string, inputs: readonly Value[], attributes: { [name: string]: number | number[] } = {}): Value {
    const output = `node${this.#nodes.length}`;
    this.#nodes.push({
      operator: operator.split(":").at(-1),
      domain: operator.split(":").at(-2),
      inputs,
      outputs: [output],
      attributes: Object.entries(attributes).map(([name, value]) =>
        Array.isArray(value)
          ? { name, type: attributeTypes.ints, ints: value }
          : { name, type: attributeTypes.int, int: value },
      ),
    });
    return output;
  }

  /** Loads the graph, with these float tensors as its results. */
  open(outputs: { readonly [name: string]: Value }): Promise<InferenceSession> {
    const named = Object.entries(outputs).map(([name, value]) => ({
      operator: "Identity",
      inputs: [value],
      outputs: [name],
    }));
    const graph = {
      nodes: [...this.#nodes, ...named],
      constants: this.#constants,
      inputs: this.#inputs,
      outputs: Object.keys(outputs).map((name) => port(name, "float32")),
    };
    return InferenceSession.create(modelProto.encode({ irVersion: 8, opsets, graph }).finish(), {
      logSeverityLevel: 3,
    });
  }

  #constant(element: keyof typeof elements, array: ArrayBufferView, shape: readonly number[]): Value {
    const name = `constant${this.#constants.length}`;
    const data = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    this.#constants.push({ name, element: elements[element], shape, data });
    return name;
  }
}

function port(name: string, element: keyof typeof elements): object {
  return { name, type: { tensor: { element: elements[element] } } };
}
