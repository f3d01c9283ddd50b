import { App } from 'aws-cdk-lib';
import { Quillgate } from './quillgate.ts';

const app = new App();
new Quillgate(app, 'Quillgate', { stage: app.node.tryGetContext('stage'), variables: process.env });
