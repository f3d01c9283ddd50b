import { type Command, Option } from '@commander-js/extra-typings';
import { FeedQuery, type Post } from '../../shared/contract/feed.ts';

import { repeated, valid } from '../arguments.ts';
import { accountCommand } from '../command.ts';
import { openAccount } from '../connection.ts';
import { print } from '../output.ts';
import { counted, lines, moment, paragraphs, quotation } from '../views/layout.ts';

const postView = ({ id, authorId, timestamp, likes, text, hasMedia, mediaType }: Post) =>
  lines(
    `${id} by ${authorId}, ${moment(timestamp)}, ${counted(likes, 'like')}${hasMedia ? `, with ${mediaType ?? 'media'}` : ''}`,
    quotation(text),
  );

export function addFeed(program: Command): void {
  accountCommand(program, 'feed', 'Find posts worth answering', ['feed', 'feed --interest sourdough --size 3'])
    .option('--interest <phrase>', "instead of the account's interests; repeat for more", repeated)
    .addOption(new Option('--mode <mode>', 'how posts are chosen').choices(FeedQuery.shape.mode.unwrap().options))
    .option('--size <count>', 'how many posts', valid(FeedQuery.shape.size))
    .option('--seed <text>', 'makes a random choice repeatable')
    .action(async (options) => {
      const { api, account } = await openAccount(options);
      const { interest: interests, mode, size, seed } = options;
      const feed = await api.getFeed({ account, query: { interests, mode, size, seed } });
      print(options, feed, ({ items }) => paragraphs(...items.map(postView)) || 'The feed is empty.');
    });
}
