/**
 * Estimates the tokens of a text without a vocabulary, which is a megabyte and for most models is not public.
 * A tokenizer first cuts text into words, groups of digits and runs of punctuation, so this counts those.
 */

const LOWER = 0;
const UPPER = 1;
const DIGIT = 2;
const SPACE = 3;
const LINE_BREAK = 4;
const PUNCTUATION = 5;
const ACCENTED = 6;
const OTHER_ALPHABET = 7;
/** Chinese, Japanese, Korean, Indic scripts and emoji. */
const WIDE = 8;

/** Tokens for each, fitted to o200k on prose, Markdown, code, JSON, ids, numbers and eight other languages. */
const WEIGHTS = {
  wordAfterPunctuation: 0.83,
  capitalInsideWord: 1.33,
  capitalAfterCapital: 0.06,
  letterOfLongWord: 0.13,
  punctuation: 0.96,
  furtherPunctuation: 0.23,
  indent: 0.58,
  accented: 1.5,
  otherAlphabet: 0.27,
  wide: 0.73,
};
/** A word of up to this many letters is nearly always one token. */
const SHORT_WORD = 8;
const DIGITS_IN_TOKEN = 3;

const ASCII_KINDS = Uint8Array.from({ length: 128 }, (_, code) =>
  [/[a-z]/, /[A-Z]/, /\d/, /[ \t]/, /[\r\n]/, /./s].findIndex((pattern) => pattern.test(String.fromCharCode(code))),
);

function kindOf(code: number): number {
  if (code < 0x80) return ASCII_KINDS[code] as number;
  if (code < 0x900) return code < 0x370 ? ACCENTED : OTHER_ALPHABET;
  return code >= 0x2000 && code < 0x2c00 ? PUNCTUATION : WIDE;
}

/** `run` is the character's place among neighbours of its own kind, from 1. */
function weightOf(kind: number, previous: number, run: number, isRepeat: boolean): number {
  switch (kind) {
    case LOWER:
    case UPPER:
      if (previous === PUNCTUATION) return WEIGHTS.wordAfterPunctuation;
      if (previous > UPPER && previous !== ACCENTED && previous !== OTHER_ALPHABET) return 1;
      if (kind === UPPER) return previous === UPPER ? WEIGHTS.capitalAfterCapital : WEIGHTS.capitalInsideWord;
      return run > SHORT_WORD ? WEIGHTS.letterOfLongWord : 0;
    case DIGIT:
      // A space joins the word after it, but stands alone before a number.
      return (run % DIGITS_IN_TOKEN === 1 ? 1 : 0) + (previous === SPACE ? 1 : 0);
    case SPACE:
      return run === 2 ? WEIGHTS.indent : 0;
    case LINE_BREAK:
      return previous === LINE_BREAK || previous === PUNCTUATION ? 0 : 1;
    case PUNCTUATION:
      return run === 1 ? WEIGHTS.punctuation : isRepeat ? 0 : WEIGHTS.furtherPunctuation;
    default:
      return kind === ACCENTED ? WEIGHTS.accented : kind === OTHER_ALPHABET ? WEIGHTS.otherAlphabet : WEIGHTS.wide;
  }
}

/** Tokens as OpenAI's o200k counts them, in two parts, because other tokenizers differ most on symbols. */
export interface TextCount {
  words: number;
  /** Digits, punctuation, line breaks and other scripts. */
  symbols: number;
}

/** Longer runs weigh as those do that are a whole token of digits shorter. */
const LONGEST_RUN = 12;
const KINDS = WIDE + 1;
const PARTS_OF_A_TOKEN = 100;

/** Where the steps after a run start. There is one for each kind of character, and another for when it repeats. */
const stateOf = (kind: number, run: number): number => (kind * LONGEST_RUN + run - 1) * KINDS * 2;

/** `weightOf` as a table, which spares the processor a guess at every character: the next state, words and symbols. */
const STEPS = new Int32Array(stateOf(KINDS, 1)).map((_, step) => {
  const [state, kind] = [Math.floor(step / (KINDS * 2)), (step >> 1) % KINDS];
  const previous = Math.floor(state / LONGEST_RUN);
  const run = kind === previous ? (state % LONGEST_RUN) + 2 : 1;
  const weight = Math.round(weightOf(kind, previous, run, step % 2 === 1) * PARTS_OF_A_TOKEN);
  const next = stateOf(kind, run > LONGEST_RUN ? run - DIGITS_IN_TOKEN : run);
  return (next << 16) | (kind <= UPPER ? weight << 8 : weight);
});

/** Not rounded, so that the parts of a text add up to the whole. */
export function countText(text: string): TextCount {
  let words = 0;
  let symbols = 0;
  let state = stateOf(LINE_BREAK, 1);
  let previousCode = -1;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const step = STEPS[state + kindOf(code) * 2 + Number(code === previousCode)] as number;
    state = step >> 16;
    words += (step >> 8) & 0xff;
    symbols += step & 0xff;
    previousCode = code;
  }
  return { words: words / PARTS_OF_A_TOKEN, symbols: symbols / PARTS_OF_A_TOKEN };
}
