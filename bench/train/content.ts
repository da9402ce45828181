/** Trains the shipped content model on the three labelled sets: `npx tsx bench/train/content.ts`. */

import { writeFileSync } from 'node:fs';
import { MODEL_FILE, stringifyModel } from '../../dist/extract/content/model.js';
import { packagePath } from '../../dist/package/package-path.js';
import { trainOn } from './content/labelled-sets.js';

writeFileSync(packagePath(MODEL_FILE), `${stringifyModel(trainOn())}\n`);
