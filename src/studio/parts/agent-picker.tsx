import type { AgentView } from "../../insight/views/session.ts";
import { linkTo, type ScreenProps } from "../route.ts";

/** The agent that the address names, or else the first. */
export function chosenAgent({ session, route }: ScreenProps): AgentView | undefined {
  return session.agents.find(({ name }) => name === route.query.agent) ?? session.agents[0];
}

/** Keeps the choice in the address, as `agent`. With `allowAll`, no choice stands for every agent. */
export function AgentPicker({ session, route, allowAll }: ScreenProps & { allowAll?: boolean }) {
  if (session.agents.length < 2) return null;
  const value = allowAll ? (route.query.agent ?? "") : chosenAgent({ session, route })?.name;
  return (
    <select
      aria-label="Agent"
      value={value}
      onChange={({ currentTarget }) => {
        location.hash = linkTo(route.screen, undefined, { ...route.query, agent: currentTarget.value });
      }}
    >
      {allowAll && <option value="">All agents</option>}
      {session.agents.map(({ name, position }) => (
        <option key={position} value={name}>
          {name}
        </option>
      ))}
    </select>
  );
}
