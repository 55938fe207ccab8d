import type { ScreenProps } from "../route.ts";

export function FlowsScreen(_: ScreenProps) {
  return null;
}
