import type { ActiveAccount } from '../accounts/accounts.ts';
import type { Forecast, Kind } from '../contract/winner.ts';
import { oneLine, shortened } from '../platform/prompt-text.ts';
import type { Search } from '../search/spaces.ts';
import { engagementScore, type Month } from './scoring.ts';
import { monthsOf } from './store.ts';
import { similarPastPosts } from './winners.ts';

export async function forecast(
  deps: Search,
  account: ActiveAccount,
  texts: string[],
  kind: Kind = 'post',
): Promise<Forecast[]> {
  const { items: months } = await deps.table.list<Month>({ pk: monthsOf(account.id) });
  const forecasts = texts.map(async (text) => {
    const similar = (await similarPastPosts(deps, account.id, text, 10))
      .filter((post) => post.kind === kind)
      .map((post) => ({
        id: post.id,
        preview: shortened(oneLine(post.text), account.settings.previewLength),
        engagementScore: engagementScore(post, months, account.settings),
      }));
    return { score: similar.reduce((sum, post) => sum + post.engagementScore, 0.5) / (similar.length + 1), similar };
  });
  return Promise.all(forecasts);
}
