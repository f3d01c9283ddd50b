import { connectStorage } from '../../shared/platform/storage.ts';
import { apiFunction } from '../chains/api.ts';

export const handler = apiFunction('manage-images', connectStorage, {});
