/** The lines of a template that start with `#+`: one YAML document, in grlc's conventions. */

import type * as Yaml from 'yaml';
import { z } from 'zod';
import { validate } from '../../api/validate.js';
import { Problem } from '../../problems/problem.js';
import { yamlFault } from '../../problems/syntax-faults.js';
import { onDemand } from '../../sparql/on-demand.js';

const yamlPackage = onDemand<typeof Yaml>('yaml');

const DECORATOR = /^[ \t]*#\+/;

/** Text that is copied from a web page may be laid out with no-break spaces. */
const LAYOUT_SPACES = /(?<=^|[:-])[ \u00A0]+/gm;

/** People write prose after these keys with no thought for YAML, colons and all. */
const PROSE = /^(\s*(?:summary|description):[ \t]+)([^\s|>].*)$/gm;

const Text = z.string('should be text');

/** grlc writes a map as a list of one-key maps, or of bare names. A plain map is read too. */
function entriesOf<Value extends z.ZodType>(value: Value): z.ZodType<Map<string, z.output<Value>>> {
  const toEntries = (written: unknown): unknown =>
    new Map(
      [written ?? []]
        .flat()
        .flatMap((item) => (typeof item === 'string' ? [[item, '']] : Object.entries(item))),
    );
  return z.preprocess(toEntries, z.map(Text, value));
}

const Decorators = z.object({
  summary: Text.trim().default(''),
  description: Text.trim().default(''),
  tags: z.preprocess((tags) => [tags ?? []].flat(), z.array(Text)),
  method: Text.toUpperCase()
    .pipe(z.enum(['GET', 'POST']))
    .default('GET'),
  defaults: entriesOf(Text),
  /** An empty list asks for values from the data. */
  enumerate: entriesOf(z.preprocess((values) => [values || []].flat(), z.array(Text))),
  pagination: z.coerce.number().int().positive().optional(),
  transform: z.unknown().optional(),
});

export type Decorators = z.infer<typeof Decorators>;

/** Keys that are not listed above, such as `endpoint`, are accepted and have no effect. */
export function readDecorators(template: string): Decorators {
  // Other lines become empty ones, so that an error's line is that of the file.
  const lines = template
    .split(/\r?\n/)
    .map((line) => (DECORATOR.test(line) ? line.replace(DECORATOR, '') : ''));
  const written = lines.join('\n').replace(LAYOUT_SPACES, (spaces) => ' '.repeat(spaces.length));
  const quoted = written.replace(PROSE, (_line, key: string, prose: string) => key + JSON.stringify(prose));
  const yaml = parse(written, 'failsafe').errors.length > 0 ? quoted : written;

  // Values stay text, so that a default of 007 or 1.10 keeps its digits. A prototype's constants are typed.
  const values = contentOf(parse(yaml, 'failsafe'));
  const given = Object.entries(values).filter(([, value]) => value !== '');
  const decorators = Object.fromEntries(given.map(([key, value]) => [key.toLowerCase(), value]));
  if (typeof decorators.transform === 'object') {
    const typed = Object.entries(contentOf(parse(yaml, 'core')));
    decorators.transform = typed.find(([key]) => key.toLowerCase() === 'transform')?.[1];
  }
  return validate(Decorators, decorators, 'A "#+" line');
}

function parse(yaml: string, schema: 'failsafe' | 'core'): Yaml.Document {
  return yamlPackage().parseDocument(yaml, { schema, logLevel: 'silent' });
}

function contentOf(document: Yaml.Document): Record<string, unknown> {
  let content: unknown;
  const [error] = document.errors;
  const refusal = (fault: string, line?: number): Problem => {
    const place = line === undefined ? '' : ` at line ${line}`;
    return new Problem('invalid', `The "#+" lines are not valid YAML${place}: ${fault}.`, { line });
  };
  if (error) throw refusal(yamlFault(error), error.linePos?.[0].line);
  try {
    // The round trip refuses an alias that contains itself.
    content = JSON.parse(JSON.stringify(document.toJS() ?? {}));
  } catch {
    throw refusal('an alias names nothing, or itself; put quotes round a value that starts with *');
  }
  if (typeof content === 'object' && !Array.isArray(content)) return content as Record<string, unknown>;
  throw new Problem('invalid', 'The "#+" lines must have keys, as in "#+ summary: All people".');
}
