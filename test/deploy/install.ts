import { isolateFromAws } from '../../local/aws/isolation.ts';
import { prepareModels } from '../../local/models/prepare.ts';
import { pythonTool } from '../../scripts/python-tool.ts';

/** Everything that is downloaded, before the rehearsal shuts itself in. */
export async function setup() {
  isolateFromAws();
  pythonTool('ministack');
  await prepareModels();
}
