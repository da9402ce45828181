/** Trains the shipped model of page types on WCXB: `npx tsx bench/train/page-types.ts`, after `content.ts`. */

import { writeFileSync } from 'node:fs';
import { trainAndEvaluate } from 'ontoloom';
import { PAGE_TYPES_FILE } from '../../dist/extract/topics/page-type.js';
import { packagePath } from '../../dist/package/package-path.js';
import { PAGE_TYPE_OPTIONS, pageTypeExamples } from '../topics/page-types.js';

const { model, evaluation } = trainAndEvaluate(pageTypeExamples().shipped, PAGE_TYPE_OPTIONS);
writeFileSync(packagePath(PAGE_TYPES_FILE), `${JSON.stringify(model)}\n`);
console.log('Cross-validated by site:', JSON.stringify(evaluation));
