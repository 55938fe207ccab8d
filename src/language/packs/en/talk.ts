import { grammar, phrases, words } from "../../grammar/grammar.ts";
import type { TalkWords } from "../../pack.ts";

const PRONOUN = "(I|you|he|she|it|we|they|that|there)";
const AUXILIARY = "(am|is|are|was|were|do|does|did|have|has|had|can|could|will|would|should|might|must|shall)";
const RETRACTIONS =
  "no, nope, [oh] wait, hold on, hang on, I mean, I meant, scratch that, or rather, oops, make (it|that)";

export const talk: TalkWords = {
  fillers: words("uh uhh um umm uhm er err erm ah ahh eh hm hmm mm"),
  sounds: grammar([
    ["uhhuh", "uh huh, uh hum, um hum, mm hm, mm hmm, mmm hmm, m hm, mhm, mhmm, mmhm, mmhmm"],
    ["nuhuh", "nuh uh"],
    ["okay", "ok, okey, mkay, mmkay"],
  ]),
  openers: phrases("well, so, oh, like, you know, actually, basically, let me (think|see), let's see"),
  courtesies: phrases(`please, thanks [a lot|so much|very much], thank you [so much|very much], cheers, sir, ma'am,
    hi [there], hello [there], hey, good (morning|afternoon|evening)`),
  common: words(`a about actually after afternoon again all already also am an and another any anything appointment are
    aren't around as at back be because been before book booking both but by bye call called calling can can't cancel
    cannot change could couldn't did didn't do does doesn't doing don't dot else email evening everything fine for forget
    forgot friday from get give go going good goodbye got great had has have having hear hello help her here hi him his
    how I I'd I'll I'm I've if in instead into is isn't it it's just know leave let let's like looking make maybe me
    mean message mind monday more morning much my name need never next no nope not nothing now number of off okay on
    only or order other our out phone please really repeat right said same saturday say see she should so some someone
    something sorry sounds speak speaking still stop sure talk tell than thank thanks that that's the their them then
    there there's these they thing think this those thursday time to today tomorrow too tuesday understand up us very
    wait want was we wednesday week well were what what's when where which who who's why with won't work works would
    wrong yeah yep yes you you're your`),
  international: words("no okay me he has an as so us go bye email hi stop"),
  ownNames: words("English inglés"),
  languageCues: grammar([
    [true, "in, speak, speaks, talk, prefer, use, (switch|change|back) to"],
    [false, "(don't|not|can't|cannot) [speak|understand|talk] [in|any|much], no"],
  ]),
  questionStarts: phrases(`[and|but|so|okay] (what's|where|where's|when|who|who's|which|why|how|how's),
    [and|but|so|okay] what (${AUXILIARY}|time|times|day|days|kind|sort|about|if|else|name|number),
    (is|isn't) (it|that|this|there|the|he|she), (are|aren't) (you|they|there|we), (does|doesn't) (it|that|the|he|she),
    (do|did|can|could|will|would|should|may|shall) (I|you|we|they), am I`),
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
  corrections: phrases(`${RETRACTIONS}, sorry, actually, rather, correction, better, (what|how) about, let's (do|say)`),
  retractions: phrases(RETRACTIONS),
  alternatives: phrases("or, and, to, through, till, until, either"),
  refusalsBefore: grammar([
    [
      true,
      "not, can't, cannot, won't, don't, couldn't, instead of, rather than, except, other than, anything but, busy, unable",
    ],
    [
      false,
      "but, so, until, till, only, maybe, how about, why not, if not, not sure, don't (know|mind), (can't|don't) (you|we)",
    ],
  ]),
  refusalsAfter:
    phrases(`(doesn't|won't|wouldn't|isn't|does not|will not|would not), is (not|bad|no good|out|impossible),
    is too, I (can't|cannot|can not), I'm (busy|away|not)`),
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
