/** The names and addresses of this machine. */
export const LOOPBACK = /^(?:(?:.+\.)?localhost\.?|(?:::ffff:)?127(?:\.\d+){3}|::1|\[::1\])$/i;

/** Names exactly one origin's server in `allowHosts`, where a host with no port would mean all its ports. */
export function hostAndPortOf(url: URL): string {
  return `${url.hostname}:${url.port || (url.protocol === 'https:' ? 443 : 80)}`;
}
