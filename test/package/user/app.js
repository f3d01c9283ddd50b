import { App } from 'aws-cdk-lib';
import { Quillgate } from 'quillgate/cdk';

const app = new App({ outdir: 'cdk.out' });
new Quillgate(app, 'Quillgate-local', { stage: 'local', variables: { MAX_REPLIES_PER_HOUR: '2' } });
app.synth();
