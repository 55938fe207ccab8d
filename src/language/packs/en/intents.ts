import { grammar, phrases, words } from "../../grammar/grammar.ts";
import type { IntentWords } from "../../listening/words.ts";
import type { Request } from "../../types.ts";

const MOMENT = "(second|sec|moment|minute)";
const HUMAN =
  "(human [being]|person|operator|agent|representative|receptionist|manager|supervisor|staff member|member of staff)";
const A_HUMAN = `[a|an|the|your] [real|live|actual] ${HUMAN}`;
const SOMEONE = "(someone|somebody|anyone|anybody|staff|[the] front desk|reception|customer service)";

export const intents: IntentWords = {
  requests: grammar<Request>([
    [
      "repeat",
      `(repeat|restate) [that|it|this|yourself|the (question|options|times|last (part|thing))|what you [just] said], pardon [me], [I] beg your pardon,
      (say|tell me|read|go over) [that|it|this|the (question|options|times|last (part|thing))|what you [just] said] (again|one more time|once more),
      come again, again, one more time, once more, what, huh, what was (that|it|the question), what's that, what did you [just] say,
      (didn't|did not|couldn't|could not|can't|cannot) [quite|really] (hear|catch|get|understand) [that|it|you|what you said], missed that,
      (don't|do not) understand`,
    ],
    [
      "hold",
      `(hold|hang) on [a|one|for a] [${MOMENT}], hold, [wait|give me|gimme] [just] (a|one|1) ${MOMENT}, just a bit, bear with me,
      let me (check|look|find|get|grab) [it|that|(my|a|the) (calendar|schedule|diary|pen|phone|card|number)], [I'll] be right back`,
    ],
    ["stop", "stop [talking|it|that], wait, [be] quiet, shut up, enough, hush"],
    [
      "cancel",
      `never mind [that|it], nevermind, forget [about] (it|that), cancel [that], scratch that, start (over|again),
      [I've|I have] changed my mind, don't bother`,
    ],
    ["person", `${A_HUMAN}, customer service, front desk, reception`],
    [
      "goodbye",
      `bye, goodbye, farewell, [have|need|got] to go, gotta go, talk (to you|soon) [later|soon], good bye, good night, see you [later|then|soon], take care, have a (good|nice|great) (day|one|evening|night),
      (that's|that is|that'll be|that will be|that would be|that was) (all|everything) [I need|I needed] [for (now|today)], that's it for (now|today),
      nothing (else|more), no [thanks|thank you] [I think] (that's it|that is it|that'll do),
      (I'm|I am|we're) (done|all done|all set|finished), hang up, (don't|do not) need anything else`,
    ],
    [
      "check-in",
      "(hello|hi) [there], good (morning|afternoon|evening), [are] you [still] there, [is] (anyone|anybody|someone) [still] there, (can|do) you hear me, still there",
    ],
  ]),
  askedRequests: grammar<Request>([
    ["repeat", "[I'm] sorry, excuse me"],
    ["check-in", "hey"],
  ]),
  requestPadding:
    phrases(`(can|could|would|will) you, (I need|I'd like|I want) you to, I, I'm, I think, just, sorry, excuse me, okay, alright, all right, no, nope, yes, yeah,
    great, perfect, and, then, now, for me, slowly, more slowly, louder, you too, for your help`),
  personRequests: phrases(`(talk|speak|chat) (to|with) (${A_HUMAN}|${SOMEONE}),
    (transfer|connect) me, put me through, (want|need|like|prefer|get me|give me|get|reach) ${A_HUMAN}, is there a [real|live] (human|person)`),
  declines: grammar([
    [
      true,
      `(don't|do not|didn't|did not) [really] (want|need|wish|have to), (don't|do not), no need, not (calling|looking|trying|interested|here),
      not (a|an|to|for|about), rather not, no longer (want|need), instead of, without`,
    ],
    [
      false,
      "but, just, only, I (want|need|would like), I'd like, (don't|do not) (know|think|have|mind|see|remember|understand), why don't",
    ],
  ]),
  factQuestions: grammar([
    [
      true,
      "what, what's, where, where's, why, who, which, how (much|long|many|late|early), do I (need|have to), is there, does",
    ],
    [false, "what about, what I, what (appointments|times|openings|slots)"],
  ]),
  stopWords:
    words(`a about actually also am an and any are as at be been but by calling can could did do does for from get give go
    going got had has have hello help hey hi hoping how I I'd I'll I'm I've if in is it it's just kind know let like looking
    love make making may maybe me might must my need needed new no now of oh okay on one or our out please possible really
    set should so some something take than thank thanks that that's the their them then there these they think this to
    trying up us very want wanna wanted was we well were what what's when where where's which who why will wish with wondering would yeah yes you your`),
  suffixes: ["ations", "ation", "ings", "ing", "ies", "ied", "ers", "ed", "es", "er", "s", "y", "e"],
  synonyms: grammar([
    ["book", "book, booked, schedule, scheduled, scheduling, reserve, arrange, fit me in, squeeze me in"],
    [
      "visit",
      `appointment, appointments, appt, visit, visits, booking, reservation, reservations, consultation, checkup, check up, slot,
      come in, be seen, see (a|the|my) (doctor|dentist)`,
    ],
    ["message", "[leave|take|send|pass on] [a] (message|messages|note|voicemail)"],
    ["callback", "callback, call [me] back, ring me"],
    ["cancel", "cancel, cancels, cancelling, canceling, cancellation, cancelled, canceled, call off"],
    ["move", "reschedule, rescheduling, rebook, move, change, changing, postpone, modify, push back"],
    ["confirm", "confirm, confirming, verify, (when|what time) is my"],
    ["price", "price, prices, cost, costs, fee, fees, how much"],
    ["order", "order, orders, package, parcel, delivery, shipment"],
    ["bill", "bill, bills, billing, invoice"],
    ["speak", "speak, talk"],
  ]),
  claimLeadIns:
    phrases(`(I|we|I've|we've|have|has|been|is|are|was|it's|that's|you're|everything's|got|got you|have you|got that|got it)
    [now|just|already|also] [all|successfully|officially|gone ahead and|went ahead and], successfully, all, consider it,
    (appointment|booking|reservation|message|order|visit)`),
  claimWords:
    `booked scheduled rescheduled reserved confirmed cancelled canceled moved changed updated saved recorded sent
    submitted placed created added removed deleted refunded charged processed registered signed enrolled forwarded passed
    transferred issued made set done put`.split(/\s+/),
  claimVerbs: [],
  claimTails: phrases("for, it, you"),
  claimHedges:
    phrases(`not, never, no, nothing, haven't, hasn't, isn't, wasn't, aren't, couldn't, can't, cannot, didn't, don't, unable,
    if, once, when, after, before, until, unless, whether, as soon as, will, I'll, we'll, you'll, would, could, should, may, might, to (get|have)`),
  notClaims:
    phrases(`booked (up|solid|out), made (of|from|with|a mistake|an error), set (to|by|at), sent to voicemail, passed away,
    scheduled to (arrive|ship|open|close|be)`),
};
