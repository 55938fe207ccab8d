import type { ScreenProps } from "../route.ts";
import { CallPage } from "./call.tsx";
import { CallList } from "./list.tsx";

export function CallsScreen(props: ScreenProps) {
  const { item, query } = props.route;
  return item ? <CallPage key={item} id={item} listQuery={query} /> : <CallList {...props} />;
}
