// The desktop assistant's one step: every turn goes to the model port as it is, and all that comes back is spoken.
import { guessLanguage, sentencesOf, takeSentences, withoutMarkup, wordsOf } from "../../language/index.ts";
import type { Expect } from "../../language/types.ts";
import type { Conversation } from "../conversation.ts";
import { NOTHING_HEARD } from "../history.ts";
import { loopOf, startLoop, updateLoop } from "../model-loop.ts";
import type { Input } from "../state.ts";
import type { ModelToolCall } from "../work.ts";

/** Ends a reply whose answer is a yes or a no, which needs less silence. */
export const YES_OR_NO: ModelToolCall = { id: "yes-or-no", name: "yes_or_no", arguments: "{}" };

/** The first request is open-ended and a follow-up is a short value, so each has a silence of its own. */
export function enterRelay(talk: Conversation, expect: Expect = "open_ended"): void {
  talk.move = { type: "listen", expectation: { expect }, essential: NOTHING_HEARD, patient: false, isRelay: true };
}

export function takeRelayed(talk: Conversation, input: Input): void {
  const { move, language } = talk.state;
  talk.move = move;
  if (move.type === "end") return;
  if (input.type === "turn") {
    talk.update({ reply: [], language: guessLanguage(input.text, talk.script.languages) ?? language });
    talk.remember({ role: "caller", text: input.text });
    startLoop(talk);
    const request = { messages: [{ role: "user", content: input.text } as const], tools: [] };
    talk.move = { type: "generate", request, fillers: talk.fillers(undefined, "modelFiller") };
  } else if (input.type === "model.text") {
    const { sentences, rest } = takeSentences(loopOf(talk).buffer + input.text, language);
    updateLoop(talk, { buffer: rest });
    speak(talk, sentences);
  } else if (input.type === "model.done") {
    speak(talk, sentencesOf(loopOf(talk).buffer, language));
    enterRelay(talk, input.toolCalls.some(({ name }) => name === YES_OR_NO.name) ? "yes_no" : "short_value");
  } else if (input.type === "fault") {
    if (input.service !== "voice") talk.say(talk.phrase("apology"));
    talk.move = { type: "end" };
  }
}

/** A sentence that is too short to tell keeps the voice of the one before. */
function speak(talk: Conversation, sentences: readonly string[]): void {
  for (const text of sentences.map(withoutMarkup).filter((each) => wordsOf(each).length)) {
    const language = guessLanguage(text, talk.script.languages) ?? talk.state.language;
    talk.update({ language });
    talk.utter({ text, language }, "statement");
  }
}
