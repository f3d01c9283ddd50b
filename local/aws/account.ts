export const region = 'us-east-1';
/** The id that fauxqs has built in. */
export const accountId = '000000000000';
/** For clients that must not dial at all: loopback, on a port that nothing serves. */
export const deadEndpoint = 'http://127.0.0.1:1';

export const arnOf = (service: string, resource: string) => `arn:aws:${service}:${region}:${accountId}:${resource}`;
