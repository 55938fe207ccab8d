import type { JsonObject, Tool } from "../dialog/script.ts";
import { CALENDAR_TOOLS, type CalendarAction, calendarToolOf, checkAgainstCalendar } from "./calendar.ts";
import type { Backend, HttpBackend, ToolExample } from "./definition.ts";
import { type Audience, checkSpoken } from "./speech.ts";
import { alsoSeeing, checkCondition, checkTemplates } from "./templates.ts";
import { checkUrl } from "./url.ts";
import { unknown } from "./wording.ts";
import type { Written } from "./written.ts";

export const isWrite = (tool: Written) => (calendarToolOf(tool)?.effect ?? tool.get("effect")?.text) === "write";

/** Gives nothing when a mistake in the tool leaves its parameters in doubt. */
export function parameterNames(tool: Written): string[] | undefined {
  if (tool.rejected || tool.get("calendar")?.rejected || tool.get("parameters")?.rejected) return undefined;
  const calendar = calendarToolOf(tool);
  return calendar ? Object.keys(calendar.parameters) : (tool.get("parameters")?.keys ?? []);
}

/** The parameters that a `call` must give. */
export function requiredParameters(tool: Written): string[] {
  const calendar = calendarToolOf(tool);
  if (calendar) return [...calendar.required];
  const parameters = tool.get("parameters")?.entries ?? [];
  return parameters.filter((parameter) => !parameter.rejected && !parameter.get("default")).map(({ key }) => key);
}

export function checkTool(tool: Written, audience: Audience): void {
  if (tool.rejected) return;
  const http = tool.get("http");
  const calendar = tool.get("calendar");
  // A read with only examples answers from them. A write that did so would only pretend.
  if (!http && !calendar && (isWrite(tool) || !tool.get("examples")))
    tool.errorAtKey("a tool needs `http`, or `calendar` for the built-in calendar");
  if (http && calendar) calendar.errorAtKey("a tool has `http` or `calendar`, not both");
  else checkAgainstCalendar(tool);

  const parameters = parameterNames(tool);
  if (!parameters) return;
  if (http) checkHttp(http, isWrite(tool), parameters);
  for (const example of tool.get("examples")?.items ?? []) {
    for (const entry of example.get("when")?.entries ?? []) {
      if (!parameters.includes(entry.key)) entry.errorAtKey(unknown("parameter", entry.key, parameters));
    }
  }
  const withParameters = alsoSeeing(audience, ...parameters);
  checkSpoken(tool.get("filler"), withParameters);
  checkCondition(tool.get("requires"), audience);
  checkSpoken(tool.get("confirm"), withParameters);
  checkSpoken(tool.get("done"), alsoSeeing(withParameters, "result"));
}

const defaultMethod = (writes: boolean) => (writes ? "POST" : "GET");

function checkHttp(http: Written, writes: boolean, parameters: string[]): void {
  checkUrl(http.get("url"));
  if ((http.get("method")?.content ?? defaultMethod(writes)) === "GET") {
    http.get("body")?.errorAtKey("a GET request has no body: add `method: POST`, or put the values in the url");
  }
  const advice = "a request sees only the tool's `parameters`";
  checkTemplates(http, {
    names: parameters,
    isComplete: true,
    members: new Map(),
    yesNoSlots: new Set(),
    choices: new Map(),
    advice,
  });
}

/** A tool as the schema has it. */
type WrittenTool = Omit<Tool, "parameters"> & { parameters?: JsonObject; examples?: ToolExample[] } & (
    | { http: Omit<HttpBackend, "method"> & Partial<HttpBackend> & Pick<Tool, "timeoutMs"> }
    | { calendar: CalendarAction }
    | { http?: undefined }
  );

/** Splits a checked tool into what the dialog may see and how it is carried out. */
export function splitTool(written: Written): { tool: Tool; backend: Backend; examples: ToolExample[] } {
  const { examples = [], ...whole } = written.as<WrittenTool>();
  if ("calendar" in whole) {
    const { calendar, ...tool } = whole;
    const { effect, parameters } = CALENDAR_TOOLS[calendar];
    return {
      tool: { ...tool, effect, parameters: { ...parameters, ...tool.parameters } },
      backend: { calendar },
      examples,
    };
  }
  if (!whole.http) return { tool: { parameters: {}, ...whole, effect: "read" }, backend: { examples }, examples };
  const {
    http: { timeoutMs, ...request },
    ...tool
  } = whole;
  return {
    tool: { parameters: {}, ...tool, ...(timeoutMs && { timeoutMs }) },
    backend: { http: { method: defaultMethod(tool.effect === "write"), ...request } },
    examples,
  };
}
