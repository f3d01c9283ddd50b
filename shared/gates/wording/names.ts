import { wordSet } from '../../meaning/patterns.ts';
import { isCommonWord } from './spelling.ts';
import type { Token } from './tokens.ts';

/** Capitals on these are emphasis or a slip of the shift key: none of them abbreviates a well-known name. */
const neverNames = wordSet(`the and but or not no yes so too very all any is are was be do did can has had now new big
  one my you we our this that to of in on at for off out up why how`);
// Longer words in capitals are emphasis far more often than abbreviations.
const longestAbbreviation = 4;

/** Whether the words around this one are capitalised too, as in a title or in shouting. */
function followsStyle(tokens: Token[], index: number): boolean {
  const around = tokens.slice(Math.max(0, index - 2), index + 3).filter((token) => token.casing);
  const raised = around.filter((token) => token.casing !== 'lower');
  return raised.length >= 3 || raised.length === around.length;
}

function isName(tokens: Token[], index: number): boolean {
  const { casing, letters = '' } = tokens[index] ?? {};
  if (casing === 'lower' || !casing || neverNames.has(letters) || followsStyle(tokens, index)) return false;
  return casing === 'capital' || letters.length <= longestAbbreviation;
}

/**
 * Whether case alone turns an everyday word into a name or back, as from "us" to "US" or "Turkey" to "turkey".
 * A word that is only ever a name, such as "london", is merely corrected by its capital.
 */
export function changesByCase(before: Token[], from: number, after: Token[], to: number): boolean {
  const [was, is] = [before[from], after[to]];
  if (!was || !is || !isCommonWord(was.letters)) return false;
  return (was.casing === 'lower' && isName(after, to)) || (is.casing === 'lower' && isName(before, from));
}
