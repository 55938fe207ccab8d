import type { Pack } from "../../pack.ts";
import { calendar } from "./calendar.ts";
import { calls } from "./calls.ts";
import { intents } from "./intents.ts";
import { numbers } from "./numbers.ts";
import { replies } from "./replies.ts";
import { speech } from "./speech.ts";
import { spelling } from "./spelling.ts";
import { talk } from "./talk.ts";
import { turns } from "./turns.ts";

export const es: Pack = { talk, turns, numbers, calendar, replies, spelling, intents, speech, calls };
