// Run by infra/assets.ts, so that a deployment and a laptop share one cached build.
import { builtSite } from './built.ts';

console.log(await builtSite());
