import { handOff } from "../flow.ts";
import type { Step } from "../script.ts";
import { ask } from "./ask.ts";
import { call } from "./call.ts";
import { chat } from "./chat.ts";
import { branch, done, each, end, redo, run, say, set } from "./control.ts";
import type { Handler } from "./handler.ts";
import { list } from "./list.ts";
import { enterTransfer, notify, sms } from "./outreach.ts";
import { relay } from "./relay.ts";
import { route } from "./route.ts";

const HANDLERS: { [Kind in Step["kind"]]: Handler<Extract<Step, { kind: Kind }>> } = {
  ask,
  list,
  route,
  call,
  chat,
  relay,
  say: { enter: say },
  if: { enter: branch },
  each: { enter: each },
  set: { enter: set },
  redo: { enter: redo },
  run: { enter: run },
  notify: { enter: notify },
  sms: { enter: sms },
  transfer: { enter: enterTransfer },
  handoff: { enter: (talk, step) => handOff(talk, step.handoff) },
  done: { enter: done },
  end: { enter: end },
};

export const handlerOf = (step: Step) => HANDLERS[step.kind] as Handler<Step>;
