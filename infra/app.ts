import { App } from 'aws-cdk-lib';
import { addQuillgate } from './quillgate.ts';

const app = new App();
addQuillgate(app, { stage: app.node.tryGetContext('stage') ?? 'dev', env: process.env });
