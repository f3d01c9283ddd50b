import { stem } from 'porter2';
import { englishStopWords } from './stop-words.ts';

const LINK = /\b(?:https?:\/\/|www\.)[!-~]+/gi;
const HANDLE = /(?<![\p{L}\p{N}])@\w+(?:[.@-]\w+)*/gu;
// Keeps "don't", "3.5", "C++" and "C#" whole.
const WORD = /[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}]|'(?=\p{L})|(?<=\d)[.,](?=\d))*(?:(?<=\b[a-z])(?:\+\+|#))?/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const INFLECTION = /(?:ie[sd]|ings?|e[sd]?|s|y)$/;

const segmenter = new Intl.Segmenter('und', { granularity: 'word' });

/** The text without links and @handles, which say where and to whom but not what about. */
export function prose(text: string): string {
  return text.replace(LINK, ' ').replace(HANDLE, ' ').replace(/\s+/g, ' ').trim();
}

/** Lower-case words in order, in any script. */
export function words(text: string): string[] {
  const runs = text.normalize('NFKC').toLowerCase().replace(/[‘’ʼ]/g, "'").match(WORD) ?? [];
  return runs.flatMap((run) => (UNSPACED.test(run) ? Array.from(segmenter.segment(run), (part) => part.segment) : run));
}

/** Porter's stem, unless it cuts more than an inflection: "organic" and "organize" must not both become "organ". */
function uninflected(word: string): string {
  if (!/^[a-z]+$/.test(word)) return word;
  const root = stem(word);
  const trimmed = word.replace(INFLECTION, '');
  return root.length >= trimmed.length - 1 ? root : trimmed;
}

/** Distinct content words, stemmed, in order of first use. */
export function terms(text: string): string[] {
  const content = words(prose(text))
    .map((word) => word.replace(/'s$/, ''))
    .filter((word) => !englishStopWords.has(word));
  return [...new Set(content.map(uninflected))];
}
