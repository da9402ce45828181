export function providerPath(id: string): string {
  return `api/providers/${encodeURIComponent(id)}`;
}
