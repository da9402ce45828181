/** The query templates: shipped ones, those in the operator's folder, and those put over HTTP. */

import type { Suggestion, TemplateParameter, TemplateView } from '../../api/templates.js';
import { Problem } from '../../problems/problem.js';
import type { Settings } from '../../settings/settings.js';
import type { Database } from '../../store/database.js';
import type { Document, Documents } from '../../store/documents.js';
import { checkLength } from '../limits.js';
import type { QueryOptions, Sparql } from '../sparql.js';
import { entityNamed, isName } from './named-entities.js';
import type { SuggestionOptions } from './suggestions.js';
import { suggestValues } from './suggestions.js';
import { TemplateCall } from './template-call.js';
import { Template } from './template.js';
import type { TemplateValues } from './values.js';
import { OnlyText, valuesFor } from './values.js';

/** A longer list is no help in a menu; such a parameter has suggestions instead. */
const MAX_ENUMERATED_VALUES = 200;

export class Templates {
  readonly #parsed = new Map<string, { text: string; template: Template | Problem }>();

  constructor(
    private readonly parts: { database: Database; documents: Documents; sparql: Sparql; settings: Settings },
  ) {}

  /** A broken template is listed with its `error`. */
  async list(options?: QueryOptions): Promise<TemplateView[]> {
    const views: TemplateView[] = [];
    for (const document of await this.parts.documents.list('template')) {
      views.push(await this.#view(document, options));
    }
    return views;
  }

  async has(name: string): Promise<boolean> {
    return (await this.parts.documents.find('template', name)) !== undefined;
  }

  /** Refuses a broken text, and leaves the template of that name as it was. */
  async put(name: string, text: string): Promise<TemplateView> {
    const document = { name, mediaType: 'application/sparql-query', text };
    const template = this.#read(text);
    if (template instanceof Problem) throw template;
    await this.parts.documents.put('template', document);
    this.#parsed.set(name, { text, template });
    return this.#view(document);
  }

  async delete(name: string): Promise<void> {
    if (!(await this.parts.documents.delete('template', name))) throw notFound(name);
    this.#parsed.delete(name);
  }

  /** Puts values into a template. `page` among them chooses the page. An entity may be given by its name. */
  async call(name: string, values: TemplateValues = {}, options?: QueryOptions): Promise<TemplateCall> {
    const { sparql } = this.parts;
    const template = await this.#get(name);
    const resolved = { ...values };
    for (const slot of template.slots) {
      if (slot.type !== 'iri') continue;
      const things: (string | OnlyText)[] = [];
      for (const value of new Set(valuesFor(resolved, slot))) {
        const isKnown = value instanceof OnlyText || !isName(value);
        things.push(
          isKnown ? value : await entityNamed(this.parts, value, { tree: template.tree, slot }, options),
        );
      }
      resolved[slot.name] = things;
    }
    return new TemplateCall(sparql, template, resolved);
  }

  /** A template's answer as JSON. */
  async run(name: string, values?: TemplateValues, options?: QueryOptions): Promise<unknown> {
    return (await this.call(name, values, options)).json(options);
  }

  /** Values for a parameter: those that `enumerate` lists, else ones that the data has in its place. */
  async suggest(name: string, parameter: string, options: SuggestionOptions = {}): Promise<Suggestion[]> {
    const template = await this.#get(name);
    const slot = template.slots.find((candidate) => candidate.name === parameter);
    if (!slot) throw new Problem('not-found', `The template "${name}" has no parameter "${parameter}".`);
    const listed = template.decorators.enumerate.get(parameter);
    if (!listed?.length) return suggestValues(this.parts.sparql, template.tree, slot, options);
    const part = options.containing?.toLowerCase() ?? '';
    const values = listed.filter((value) => value.toLowerCase().includes(part));
    return values.slice(0, options.limit).map((value) => ({ value }));
  }

  async #get(name: string): Promise<Template> {
    const document = await this.parts.documents.find('template', name);
    if (!document) throw notFound(name);
    const template = this.#parse(document);
    if (template instanceof Template) return template;
    throw new Problem(
      'conflict',
      `The template "${name}" cannot run until the operator mends it. ${template.message}`,
    );
  }

  #parse({ name, text }: Document): Template | Problem {
    const known = this.#parsed.get(name);
    if (known?.text === text) return known.template;
    const template = this.#read(text);
    this.#parsed.set(name, { text, template });
    return template;
  }

  #read(text: string): Template | Problem {
    try {
      checkLength(text, this.parts.settings);
      return new Template(text);
    } catch (error) {
      if (error instanceof Problem) return error;
      throw error;
    }
  }

  async #view(document: Document, options?: QueryOptions): Promise<TemplateView> {
    const { name, text } = document;
    const template = this.#parse(document);
    if (template instanceof Problem) {
      const blank = { summary: '', description: '', tags: [], parameters: [], transforms: false };
      return { name, ...blank, method: 'GET', text, error: template.message };
    }
    const { summary, description, tags, method, pagination: pageSize } = template.decorators;
    const parameters: TemplateParameter[] = [];
    for (const parameter of template.parameters) {
      const values =
        parameter.values?.length === 0
          ? await this.#enumerate(name, parameter.name, options)
          : parameter.values;
      parameters.push({ ...parameter, values });
    }
    const transforms = template.transform !== undefined;
    return {
      name,
      summary,
      description,
      tags,
      method,
      form: template.tree.subType,
      parameters,
      pageSize,
      transforms,
      text,
    };
  }

  /** Nothing where the data has none or too many, or cannot be asked now: the list must still be given. */
  async #enumerate(name: string, parameter: string, options?: QueryOptions): Promise<string[] | undefined> {
    try {
      const found = await this.suggest(name, parameter, { ...options, limit: MAX_ENUMERATED_VALUES + 1 });
      return found.length > 0 && found.length <= MAX_ENUMERATED_VALUES
        ? found.map(({ value }) => value)
        : undefined;
    } catch (error) {
      if (error instanceof Problem) return undefined;
      throw error;
    }
  }
}

function notFound(name: string): Problem {
  return new Problem(
    'not-found',
    `There is no template "${name}". /api/templates and "ontoloom template list" show them.`,
  );
}
