import { App } from 'aws-cdk-lib';
import { Quillgate } from './quillgate.ts';

const app = new App();
const given = (name: string): string | undefined => app.node.tryGetContext(name)?.toString();

function switched(name: string): boolean | undefined {
  const value = given(name);
  if (value === undefined || value === 'true' || value === 'false') return value ? value === 'true' : undefined;
  throw new Error(`-c ${name}=${value} must be true or false`);
}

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
