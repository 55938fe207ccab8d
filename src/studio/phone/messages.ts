// What the page exchanges with its audio thread, and what the server sends on a call's stream.

interface Mark {
  name: string;
}

export interface ToHandset {
  samples?: Float32Array;
  mark?: Mark;
  clear?: true;
}

export type FromHandset = { frame: Float32Array } | { mark: Mark };

export type FromServer =
  | { event: "media"; media: { payload: string } }
  | { event: "mark"; mark: Mark }
  | { event: "clear" }
  | { event: "call"; call: { id: string } };
