import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** `CHROMIUM_PATH`, or the first on the path. With neither, Playwright looks for one that it installed. */
export const chromiumPath = () =>
  process.env.CHROMIUM_PATH ||
  ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find((file) => existsSync(file));
