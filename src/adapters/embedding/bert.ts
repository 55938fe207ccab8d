import { Tokenizer } from "@huggingface/tokenizers";
import { Tensor } from "onnxruntime-web";
import type { Value } from "../onnx/graph.ts";
import { readJson } from "../onnx/json.ts";
import { Transformer } from "../onnx/transformer.ts";
import { openWeights } from "../onnx/weights.ts";

/** Where a model's files are on disk. */
export interface BertFiles {
  config: string;
  tokenizer: string;
  weights: string;
}

interface Architecture {
  model_type: string;
  hidden_size: number;
  num_attention_heads: number;
  num_hidden_layers: number;
}

/** As many as the model was trained on. */
const MOST_TOKENS = 128;

/** A sentence encoder: the mean of BERT's last layer, scaled to length 1. */
export async function loadBert(files: BertFiles): Promise<(text: string) => Promise<Float32Array>> {
  const config: Architecture = readJson(files.config);
  if (config.model_type !== "bert") throw new Error(`${files.config} does not describe a BERT model.`);
  const width = config.hidden_size;
  const tokenizer = new Tokenizer(readJson(files.tokenizer), {});
  const weights = openWeights(files.weights);

  const graph = new Transformer(weights, "bytes");
  const places = graph.op("Gather", [
    graph.weight("embeddings.position_embeddings.weight"),
    graph.input("positions", "int32"),
  ]);
  const segment = graph.floats(weights("embeddings.token_type_embeddings.weight", 0).data);
  let x = graph.normalise("embeddings.LayerNorm", graph.add(graph.add(graph.input("words"), places), segment));
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    x = encode(graph, `encoder.layer.${layer}`, x, width / config.num_attention_heads);
  }
  const session = await graph.open({ mean: graph.op("ReduceMean", [x], { axes: [0] }) });

  return async (text) => {
    const all: number[] = tokenizer.encode(text).ids;
    const tokens = all.toSpliced(MOST_TOKENS - 1, Math.max(0, all.length - MOST_TOKENS));
    // The table of words is four fifths of the model, so it stays on disk.
    const words = new Float32Array(tokens.length * width);
    for (const [row, token] of tokens.entries()) {
      words.set(weights("embeddings.word_embeddings.weight", token).data, row * width);
    }
    const { mean } = await session.run({
      words: new Tensor(words, [tokens.length, width]),
      positions: new Tensor(Int32Array.from(tokens.keys())),
    });
    const vector = mean?.data as Float32Array;
    const length = Math.hypot(...vector);
    return vector.map((value) => value / length);
  };
}

function encode(graph: Transformer, layer: string, x: Value, headWidth: number): Value {
  const heads = (part: string, perm: number[]) =>
    graph.splitHeads(graph.linear(`${layer}.attention.self.${part}`, x), headWidth, perm);
  const join = (part: string, change: Value, before: Value) =>
    graph.normalise(`${layer}.${part}.LayerNorm`, graph.add(graph.linear(`${layer}.${part}.dense`, change), before));

  const scores = graph.op("MatMul", [heads("query", [1, 0, 2]), heads("key", [1, 2, 0])]);
  const shares = graph.op("Softmax", [graph.op("Mul", [scores, graph.scalar(headWidth ** -0.5)])]);
  const mixed = graph.op("Transpose", [graph.op("MatMul", [shares, heads("value", [1, 0, 2])])], { perm: [1, 0, 2] });
  const attended = join("attention.output", graph.op("Flatten", [mixed]), x);
  return join("output", graph.gelu(graph.linear(`${layer}.intermediate.dense`, attended)), attended);
}
