import type { Written } from "./written.ts";

export type Destination = never;

export const readNotify = (
  _root: Written,
  _region: string,
  _env: { readonly [name: string]: string | undefined },
): readonly Destination[] => [];
