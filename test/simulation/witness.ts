import { dataOf } from './table.ts';

export const isSend = ({ Item }) => Item?.pk.S.startsWith('SANDBOX#');

/** Watches what reaches the network and the table. `order` counts events, since several can share a millisecond. */
export function createWitness(run) {
  let order = 0;
  const sends = [];
  /** For each switch that stops sending and is on: since when. */
  const stops = new Map();
  const set = (name, on) => (on ? stops.has(name) || stops.set(name, ++order) : stops.delete(name));

  return {
    sends,
    next: () => ++order,

    /** Every send counts, also one that the sandbox's receipt is about to turn away. */
    received(writes, caller) {
      const receipt = writes.find(isSend).Item;
      const account = receipt.pk.S.replace('SANDBOX#', '');
      const { id, text, inReplyToId } = dataOf(writes.find(({ Item }) => Item.pk.S.startsWith('POSTS#')).Item);
      const stoppedBy = ['the deployment was paused', `${account} was paused`, `${account} was in a dry run`].find(
        (name) => stops.get(name) < caller.claimed,
      );
      const { claimed, started } = caller;
      const when = { at: run.clock.now(), order: ++order, claimed, started };
      sends.push({ draftId: receipt.sk.S, account, postId: id, text, inReplyToId, stoppedBy, ...when });
      run.trace(`the network received ${receipt.sk.S}: ${text}`);
    },

    written(writes, caller) {
      for (const { Item } of writes) {
        const data = Item?.data.M;
        if (data?.paused && data.id) {
          set(`${data.id.S} was paused`, data.paused.BOOL);
          set(`${data.id.S} was in a dry run`, data.settings.M.dryRun?.BOOL);
        } else if (data?.paused) set('the deployment was paused', data.paused.BOOL);
        else if (Item?.pk.S.startsWith('DRAFTS#')) {
          if (data.status.S === 'sending') caller.claimed = ++order;
          run.trace(`${Item.sk.S} is ${data.status.S} at version ${data.version.N}`);
        }
      }
    },
  };
}
