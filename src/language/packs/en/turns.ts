import { grammar, phrases } from "../../grammar/grammar.ts";
import type { TurnWords } from "../../listening/words.ts";
import { AUXILIARY } from "./talk.ts";

const PRONOUN = "(I|you|he|she|it|we|they|that|there)";

export const turns: TurnWords = {
  endings: grammar([
    [
      "finished",
      `(yes|yeah|yep|no|nope|sure|course|think|guess|believe|hope|sure) ${PRONOUN} [really|sure|certainly] ${AUXILIARY},
      (what|where|when|who|how|much|time|long|if|as|all|whatever|here|there) (I|you|he|she|it|we|they|that) (am|is|are|was|were|does|did|can),
      (that|that'll|it|it'll|will|would|should|can|to|please|you|I|we|they) do, (hold|hang|come|go|carry|later|so|now|it|going) on,
      (come|walk|check|log|sign|drop|fit me|squeeze me|get|it|I'm|be|me|coming) in, (stop|drop|come|swing) by, good bye,
      (love|happy|glad|have|supposed) to, (I'd|would) rather not, (think|hope|guess|suppose|believe|or) so,
      (and|or) (I|so on), all I (have|need|want), (what|whatever|that's all) (I|you) (need|want|mean|have|like)`,
    ],
    [
      "unfinished",
      `a, an, the, my, your, our, their, its, every, and, or, but, because, cause, if, unless, although, whether, than, nor,
      I, I'm, I'd, I'll, I've, we, we'd, we've, they, they're, he, she, he's, she's, you're, that's, there's, what's, let's,
      name's, number's, very, such, plus, dot, dash, underscore, double, triple, gonna, wanna, gotta, which, whose, just, so,
      (and|but|or) (then|also|so|maybe|it|you|that|this), (if|because|when) (it|you|that|this|there), (can|could|would|will|do|did) you,
      (I|we|I'd|we'd|would) [just|really|also] (need|want|wanted|like|prefer|have|had|was|were|mean), (is|it's|was) like,
      (I'm|am|was) (calling|looking|trying|wondering|hoping|thinking|going), (can|could) I (get|have|make), (what|how) about,
      (need|want|like|trying|calling) to (make|get|know|ask|have|see|speak|talk), (think|thought|is|know) that, sort of, kind of,
      let me (think|see|check|look), let me think about (it|that), let's see, (half|quarter) past, next, as in, mister, mr, mrs, dr`,
    ],
    [
      "stranded",
      `${AUXILIARY}, be, been, being, to, of, for, with, at, in, on, from, by, about, into, onto, between, until, till,
      during, without, as, towards, under, around, regarding`,
    ],
  ]),
  stressedEndings: ["A"],
  backchannels:
    phrases(`uhhuh, huh, aha, ha, oh, ooh, wow, okay, kay, yeah, yea, yah, yep, yup, yes, right, alright, all right,
    sure, I see, I know, got it, gotcha, thanks, thank you, good, great, cool, nice, fine, perfect, true, exactly, indeed,
    of course, absolutely, understood, makes sense, sounds good, very good, that's (right|true|good|great|fine)`),
  credits:
    phrases(`(thanks|thank you) [so much|very much|all] for watching, (subtitles|captions|captioning|subtitled|captioned)
    [provided|made|created] by, (transcribed|transcription|transcript) by, [please] [don't forget to] like and subscribe,
    please subscribe, [please] [don't forget to] subscribe to (my|our|the) channel, [I'll] see you in the next video`),
  lonePhantoms: phrases("you, thank you [very much|so much], thanks, bye, the end"),
};
