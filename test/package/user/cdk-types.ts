import { App, type Stack } from 'aws-cdk-lib';
import { Quillgate } from 'quillgate/cdk';

export const stack: Stack = new Quillgate(new App(), 'Quillgate', { metrics: true, env: { region: 'eu-west-1' } });
// @ts-expect-error: a stage is a string
new Quillgate(new App(), 'Quillgate', { stage: 1 });
