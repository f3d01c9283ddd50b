import type { Image } from '../../shared/contract/image.ts';
import { counted } from './layout.ts';

export const imageFacts = ({ type, width, height, bytes }: Image) =>
  `${type}, ${width} by ${height}, ${counted(bytes, 'byte')}`;
