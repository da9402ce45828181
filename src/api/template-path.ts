export function templatePath(name: string): string {
  return `/api/templates/${name.split('/').map(encodeURIComponent).join('/')}`;
}
