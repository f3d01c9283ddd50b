import type { Post } from '../../shared/contract/feed.ts';
import { counted, lines, moment, quotation } from './layout.ts';

export const postView = ({ id, authorId, timestamp, likes, text, hasMedia, mediaType }: Post) =>
  lines(
    `${id} by ${authorId}, ${moment(timestamp)}, ${counted(likes, 'like')}${hasMedia ? `, with ${mediaType ?? 'media'}` : ''}`,
    quotation(text),
  );
