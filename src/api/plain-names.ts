/** Names in the API that every command needs. They stand apart from the schemas, which are slow to load. */

/** The header in which an answer without rows says why. What is not ASCII is percent-encoded. */
export const WHY_EMPTY_HEADER = 'Ontoloom-Why-Empty';

/** As a thing's kind or property, it silences the group or the field. */
export const NOTHING = 'nothing';

export function templatePath(name: string): string {
  return `/api/templates/${name.split('/').map(encodeURIComponent).join('/')}`;
}
