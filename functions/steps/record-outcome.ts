import { AttemptOutcome } from '../../shared/contract/messages.ts';
import { connectStorage } from '../../shared/platform/storage.ts';
import { recordOutcome } from '../../shared/publishing/record.ts';
import { taskFunction } from '../chains/task.ts';

export const handler = taskFunction(AttemptOutcome, connectStorage, recordOutcome);
