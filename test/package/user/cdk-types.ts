import { App, type Stack } from 'aws-cdk-lib';
import { Quillgate } from 'quillgate/cdk';

export const stack: Stack = new Quillgate(new App(), 'Quillgate').appStack;
// @ts-expect-error: a stage is a string
new Quillgate(new App(), 'Quillgate', { stage: 1 });
