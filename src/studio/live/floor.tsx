const TONES: Record<string, string> = {
  endpointing: "caller",
  speaking: "agent",
  filler: "agent",
  thinking: "warn",
  interrupted: "stop",
};

/** Who has the floor, in the colour of whoever it is. */
export function Floor({ floor }: { floor: string }) {
  return <span class={`badge ${TONES[floor] ?? ""}`}>{floor}</span>;
}
