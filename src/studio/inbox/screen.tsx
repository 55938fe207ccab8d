import type { ScreenProps } from "../route.ts";

export function InboxScreen(_: ScreenProps) {
  return null;
}
