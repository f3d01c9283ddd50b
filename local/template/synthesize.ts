// Run in a child process, so that the runtime never loads the CDK: synthesize.ts STAGE FOLDER [--bundle]
import { App } from 'aws-cdk-lib';
import { addQuillgate } from '../../infra/quillgate.ts';

const [stage = '', outdir, bundle] = process.argv.slice(2);

const app = new App({
  outdir,
  analyticsReporting: false,
  stackTraces: false,
  // `sam local` finds each function's bundle through the asset metadata.
  context: bundle ? { 'aws:cdk:enable-asset-metadata': true } : { 'aws:cdk:bundling-stacks': [] },
});
addQuillgate(app, { stage, env: {} });
app.synth();
