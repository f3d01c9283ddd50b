import { SQSClient } from '@aws-sdk/client-sqs';

/** Every line in the emulator's CloudWatch Logs. The project has no client for that, so it borrows another's signer. */
export async function functionLogs(config) {
  const signer = await new SQSClient(config).config.signer();
  const { host, hostname, protocol } = new URL(config.endpoint);
  async function call(action, input) {
    const headers = { host, 'content-type': 'application/x-amz-json-1.1', 'x-amz-target': `Logs_20140328.${action}` };
    const request = { method: 'POST', protocol, hostname, path: '/', headers, body: JSON.stringify(input) };
    const response = await fetch(config.endpoint, await signer.sign(request, { signingService: 'logs' }));
    if (!response.ok) throw new Error(`${action} failed: ${await response.text()}`);
    return response.json();
  }
  async function all(action, field, input) {
    const page = await call(action, input);
    return [
      ...page[field],
      ...(page.nextToken ? await all(action, field, { ...input, nextToken: page.nextToken }) : []),
    ];
  }

  const lines = [];
  for (const { logGroupName } of await all('DescribeLogGroups', 'logGroups', {}))
    for (const { message } of await all('FilterLogEvents', 'events', { logGroupName }))
      lines.push(...message.split('\n').map((line) => ({ group: logGroupName, line })));
  return lines;
}
