// Run in a child process, so that the runtime never loads the CDK: synthesize.ts STAGE FOLDER [--bundle]
import { App } from 'aws-cdk-lib';
import { Quillgate } from '../../infra/quillgate.ts';

const [stage = '', outdir, bundle] = process.argv.slice(2);

const app = new App({
  outdir,
  analyticsReporting: false,
  stackTraces: false,
  // `sam local` finds each function's bundle through the asset metadata.
  context: bundle ? { 'aws:cdk:enable-asset-metadata': true } : { 'aws:cdk:bundling-stacks': [] },
});
// The runtime serves the web app itself.
new Quillgate(app, `Quillgate-${stage}`, { stage, site: false });
app.synth();
