export const isLoopback = (address = '') =>
  /^(?:127(?:\.\d+){3}|(?:.+\.)?localhost|\[::1\])$/.test(URL.parse(address)?.hostname ?? '');

/** An emulator's stack names hosts on AWS that are not its own. They must not be called, least of all with a token. */
export const isMadeUp = (address: string) => isLoopback(process.env.AWS_ENDPOINT_URL) && !isLoopback(address);

/** The address itself, or in place of one that is made up, QUILLGATE_URL if that is on this computer. */
export function reachable(address: string): string {
  const given = process.env.QUILLGATE_URL?.replace(/\/+$/, '');
  return given && isMadeUp(address) && isLoopback(given) ? given : address;
}
