import { devNull } from 'node:os';
import { expect, test } from 'vitest';
import { isolateFromAws } from '../../../local/aws/isolation.ts';

test("nothing of the user's AWS setup is left in the environment", () => {
  const theirs = [
    'AWS_PROFILE',
    'AWS_SESSION_TOKEN',
    'AWS_ACCESS_KEY_ID',
    'AWS_ENDPOINT_URL_SQS',
    'CDK_DEFAULT_ACCOUNT',
  ];
  const env = { ...Object.fromEntries(theirs.map((name) => [name, 'theirs'])), PATH: '/bin' };
  isolateFromAws(env);
  expect(Object.values(env)).not.toContain('theirs');
  expect(env).toMatchObject({ PATH: '/bin', AWS_SHARED_CREDENTIALS_FILE: devNull, AWS_EC2_METADATA_DISABLED: 'true' });
});
