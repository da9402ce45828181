import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { InvalidArgumentError } from 'commander';
import type { ContradictionPage, Proof, ProofStepView } from '../../api/reasoning.js';
import type { ReasonedFiles } from '../../library/reason-files.js';
import { Problem } from '../../problems/problem.js';
import { toLine } from '../../rdf/lines.js';
import { shortForm } from '../../rdf/short-form.js';
import type { Term, Triple } from '../../rdf/term.js';
import { REASON_SETTINGS } from '../../settings/reason.js';
import { providerPath } from '../client.js';
import { callApi } from '../connect.js';
import { globalOptionsOf, layersOption } from '../options.js';
import { EXIT_CODES, print, printMessage } from '../output.js';

interface ReasonOptions {
  readonly inferred?: boolean;
  readonly trivia?: boolean;
  readonly why?: string;
  readonly check?: boolean;
  readonly maxSameIndividuals: number;
}

const LINES_PER_WRITE = 2000;

export function addReasonCommands(program: Command): void {
  program
    .command('reason')
    .description('print the OWL 2 RL closure of some files as N-Triples')
    .argument('<file...>', 'RDF in any syntax, and F-logic rules (.flogic)')
    .option('--inferred', 'print only what the files do not state')
    .option('--trivia', 'also print what is true of everything, such as "x owl:sameAs x"')
    .option('--why <triple>', 'print a proof of this triple instead')
    .option('--check', 'end with exit code 1 if there is a contradiction')
    .option(
      '--max-same-individuals <number>',
      'the most individuals that keys may make one',
      parseCount,
      REASON_SETTINGS.maxSameIndividuals.default,
    )
    .action(reason);

  program
    .command('why')
    .description('prove a fact of the knowledge base, down to pages and axioms')
    .argument('<triple...>', 'such as: https://example.org/ann a schema:Person')
    .addOption(layersOption())
    .action(async (words: string[], { layers }: { layers?: string }, command: Command) => {
      const query = { layers, triple: words.length === 1 ? words[0] : words.map(termOfWord).join(' ') };
      const proof = await callApi<Proof>(command, 'GET', '/api/why', { query });
      print(command, proof, ({ steps }) => stepsText(steps));
    });

  program
    .command('contradictions')
    .description('list the contradictions in the knowledge base, with their proofs')
    .option('--provider <id>', "only those in which this provider's pages have a part")
    .option('--limit <number>', 'the most to list (default: 100)')
    .option('--offset <number>', 'how many to skip')
    .action(listContradictions);
}

async function reason(files: string[], options: ReasonOptions, command: Command): Promise<void> {
  const { reasonOverFiles } = await import('../../library/reason-files.js');
  const reasoned = await reasonOverFiles(files, options);
  const { closure, diagnostics } = reasoned;
  const contradictions = closure.contradictions();
  const limits = closure.limitsReached();
  const triples = closure.triples(options.inferred ? 'inferred' : undefined);

  if (options.why !== undefined) await printProof(reasoned, options.why, command);
  else if (globalOptionsOf(command).json) {
    print(command, { triples: [...triples], contradictions, limits, diagnostics }, String);
  } else await pipeline(piecesOf(triples), process.stdout, { end: false });

  for (const { message } of diagnostics) printMessage(`Warning: ${message}`);
  for (const { rule, message } of limits) printMessage(`Limit (${rule}): ${message}`);
  for (const { rule, message } of contradictions) printMessage(`Contradiction (${rule}): ${message}`);
  if (limits.length > 0) process.exitCode = EXIT_CODES.partial;
  if (options.check && contradictions.length > 0) process.exitCode = EXIT_CODES.failure;
}

function* piecesOf(triples: Iterable<Triple>): Generator<string> {
  let lines: string[] = [];
  for (const triple of triples) {
    if (lines.push(`${toLine(triple)}\n`) < LINES_PER_WRITE) continue;
    yield lines.join('');
    lines = [];
  }
  yield lines.join('');
}

async function printProof(
  { closure, prefixes, triples }: ReasonedFiles,
  fact: string,
  command: Command,
): Promise<void> {
  const { readFact } = await import('../../library/reason-files.js');
  const triple = await readFact(fact, prefixes);
  const proof = closure.why(triple);
  if (!proof) throw new Problem('not-found', `${triple.join(' ')} is neither stated nor inferred.`);
  const linesByFile = Array.from(triples, ([file, stated]) => [file, new Set(stated.map(toLine))] as const);
  const steps = proof.map((step) => ({
    ...step,
    files: linesByFile.filter(([, lines]) => lines.has(toLine(step.triple))).map(([file]) => file),
  }));
  print(command, { steps }, () =>
    proofText(
      steps.map((step) => ({ ...step, origins: step.files.map((file) => `stated in ${file}`) })),
      prefixes,
    ),
  );
}

async function listContradictions(
  { provider, ...query }: { provider?: string; limit?: string; offset?: string },
  command: Command,
): Promise<void> {
  const path = `${provider === undefined ? '/api' : providerPath(provider)}/contradictions`;
  const page = await callApi<ContradictionPage>(command, 'GET', path, { query });
  print(command, page, ({ total, items }) =>
    [
      ...items.map(({ rule, message, steps }) => `${message} (${rule})\n${stepsText(steps)}`),
      total === 0 ? 'No contradictions.' : `${items.length} of ${total} shown.`,
    ].join('\n\n'),
  );
}

function stepsText(steps: readonly ProofStepView[]): string {
  return proofText(
    steps.map(({ sources, sourceCount, ontologies, layer = 'stated', ...step }) => {
      // A fact that any page states is in the stated layer, so the pages of all others gave a guess.
      const verb = layer === 'stated' ? 'stated' : 'mined';
      const origins = [
        ...ontologies.map((name) => `stated in the ontology ${name}`),
        ...sources.map(({ page, extractor }) => `${verb} on ${page} (${extractor})`),
        ...(sourceCount > sources.length ? [`${verb} in ${sourceCount - sources.length} more graphs`] : []),
      ];
      return { ...step, origins };
    }),
  );
}

/** The shell has taken the quotes off text, and would take angle brackets for redirection. */
function termOfWord(word: string): string {
  if (/^(?:https?:\/\/|urn:|mailto:)\S*$/i.test(word)) return `<${word}>`;
  return /^(?:[<"].*|a|\.|true|false|[+-]?\d[\d.]*|[\w-]*:\S+)$/s.test(word) ? word : JSON.stringify(word);
}

function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

interface PrintedStep {
  readonly triple: readonly string[];
  readonly rule?: string;
  readonly premises: readonly number[];
  /** Where it comes from, in words. */
  readonly origins: readonly string[];
}

/** Numbered lines, each naming the lines that it follows from. */
function proofText(steps: readonly PrintedStep[], prefixes?: Readonly<Record<string, string>>): string {
  const width = String(steps.length).length;
  const lines = steps.flatMap(({ triple, rule, premises, origins }, place) => {
    const from = premises.length > 0 ? ` from ${premises.map((premise) => premise + 1).join(', ')}` : '';
    const reasons = [...(rule ? [`follows${from} by ${rule.replace(/\s+/g, ' ')}`] : []), ...origins];
    return [
      `${String(place + 1).padStart(width)}. ${triple.map((term) => shortForm(term as Term, prefixes)).join(' ')}`,
      ...reasons.map((reason) => `${' '.repeat(width + 4)}${reason}`),
    ];
  });
  return lines.join('\n');
}
