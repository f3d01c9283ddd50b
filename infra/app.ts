import { App } from 'aws-cdk-lib';
import { Quillgate } from './quillgate.ts';

const app = new App();
const given = (name: string): string | undefined => app.node.tryGetContext(name)?.toString();

function switched(name: string): boolean | undefined {
  const value = given(name);
  if (value === undefined || value === 'true' || value === 'false') return value ? value === 'true' : undefined;
  throw new Error(`-c ${name}=${value} must be true or false`);
}

const isLocal = (address = '') => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(URL.parse(address)?.hostname ?? '');

// Left over in a shell from running on a laptop, it would pass `setup` and then fail in every function.
for (const name of ['CHAT_BASE_URL', 'EMBEDDING_BASE_URL'])
  if (isLocal(process.env[name]) && !isLocal(process.env.AWS_ENDPOINT_URL))
    throw new Error(`${name} names this computer, which Lambda cannot reach. Unset it, or give a hosted address`);

const stage = given('stage') ?? 'dev';
new Quillgate(app, `Quillgate-${stage}`, {
  stage,
  variables: process.env,
  site: switched('site'),
  metrics: switched('metrics'),
  alarmEmail: given('alarmEmail'),
  table: given('table'),
  bucket: given('bucket'),
});
