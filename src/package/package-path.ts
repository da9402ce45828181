import { fileURLToPath } from 'node:url';

/** The place of a file that ships with the package, such as `config/ontologies` or a worker in `dist`. */
export function packagePath(relativePath: string): string {
  return fileURLToPath(new URL(`../../${relativePath}`, import.meta.url));
}
