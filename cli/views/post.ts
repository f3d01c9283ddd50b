import type { Post } from '../../shared/contract/feed.ts';
import { counted, lines, moment, oneLine, quotation } from './layout.ts';

export const postView = ({ id, authorId, authorHandle, url, timestamp, likes, text, hasMedia, mediaType }: Post) =>
  lines(
    `${id} by ${authorHandle ?? authorId}, ${moment(timestamp)}, ${counted(likes, 'like')}${hasMedia ? `, with ${mediaType ?? 'media'}` : ''}`,
    quotation(text),
    url && `  ${oneLine(url)}`,
  );
