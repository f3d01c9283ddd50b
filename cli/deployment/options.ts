import { Option } from '@commander-js/extra-typings';
import * as z from 'zod';
import { secretNames } from '../../shared/contract/deployment.ts';
import { valid } from '../arguments.ts';

const Stage = z
  .string()
  .regex(/^[a-z][a-z\d-]{0,19}$/, 'It must be 1 to 20 lower-case letters, digits or hyphens, starting with a letter.');

export const stageOption = (description = 'the stage that was deployed') =>
  new Option('--stage <stage>', description).argParser(valid(Stage));

export const indexName = valid(
  z
    .string()
    .regex(/^[a-z\d]([a-z\d-]{0,43}[a-z\d])?$/, 'It must be 1 to 45 lower-case letters, digits or inner hyphens.'),
);

/** Not the credentials key: under another, no stored connection could be read. */
export const changeableKeys = (
  ['OPENAI_API_KEY', 'CHAT_API_KEY', 'EMBEDDING_API_KEY', 'PINECONE_API_KEY', 'PINECONE_HOST'] as const
).map((name) => secretNames[name]);

/** Commands as advice quotes them. */
export const deployCommand = (stage: string) => `"npx cdk deploy${stage === 'dev' ? '' : ` -c stage=${stage}`}"`;
export const stageCommand = (name: string, stage: string, rest = '') =>
  `"${['quillgate', name, stage !== 'dev' && `--stage ${stage}`, rest].filter(Boolean).join(' ')}"`;
