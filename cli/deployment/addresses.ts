export const isLoopback = (address = '') =>
  /^(?:127(?:\.\d+){3}|(?:.+\.)?localhost|\[::1\])$/.test(URL.parse(address)?.hostname ?? '');

/** An emulator's stack names hosts on AWS that are not its own. They must not be called, least of all with a token. */
export const isMadeUp = (address: string) => isLoopback(process.env.AWS_ENDPOINT_URL) && !isLoopback(address);
