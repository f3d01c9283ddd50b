import { metrics } from '../shared/contract/metrics.ts';
import { countMonth, DRAFTS_A_DAY, POSTS_AN_HOUR } from './bill-month.ts';
import { DAYS, dollars, monthly, standingCharges, times, type Usage } from './bill-prices.ts';
import type { Figure } from './figure.ts';

const REVIEW_HOURS_A_DAY = 2;

type Line = { what: string; usd: number; usage?: Usage };

const counted = (what: string, usage: Usage): Line => ({ what, usd: dollars(usage), usage });

function shown({ what, usd, usage }: Line): Figure {
  const rounded = (value: number) => Math.round(value).toLocaleString('en');
  const counts = usage
    ? ` (${rounded(usage.invocations)} invocations, ${rounded(usage.readUnits)} read and ${rounded(usage.writeUnits)} write units)`
    : '';
  return { what: `Bill: ${what}`, figure: `$${usd.toFixed(2)}${counts}` };
}

function total(what: string, lines: Line[], most: number): Figure {
  const usd = lines.reduce((sum, line) => sum + line.usd, 0);
  return { ...shown({ what, usd }), goal: `under $${most}`, met: usd < most };
}

export async function bill(): Promise<Figure[]> {
  const month = await countMonth();
  await month.close();
  const standing = [
    ...Object.entries(standingCharges(month.templates)).map(([what, usd]) => ({ what, usd })),
    counted('the sweep', times(DAYS * 24 * 60, month.emptySweep)),
  ];
  const pulls = counted(`pulls and re-checks, ${POSTS_AN_HOUR} posts an hour`, times(DAYS, month.connectedDay));
  const idle = [...standing, pulls];
  const use = [
    counted(`${DAYS * DRAFTS_A_DAY} drafts`, times(DAYS, month.draftingDay)),
    counted(`Review open ${REVIEW_HOURS_A_DAY} hours a day`, times(DAYS * REVIEW_HOURS_A_DAY * 60, month.reviewMinute)),
  ];
  return [
    ...standing.map(shown),
    total('a month idle, no network connected', standing, 2),
    shown(pulls),
    total('a month idle, connected', idle, 2),
    ...use.map(shown),
    total('a month in use', [...idle, ...use], 3),
    shown({ what: 'opt-in metrics, at most', usd: Object.keys(metrics).length * monthly.metric }),
    shown({ what: 'opt-in dashboard', usd: monthly.dashboard }),
  ];
}
