import type { ScreenProps } from "../route.ts";

export function LiveScreen(_: ScreenProps) {
  return null;
}
