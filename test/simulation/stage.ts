import { AsyncLocalStorage } from 'node:async_hooks';
import { StandardRetryStrategy } from '@smithy/core/retry';
import { SignatureV4 } from '@smithy/signature-v4';
import { assemble } from '../../local/assembly.ts';
import { runExecution } from '../../local/lambda/execution.ts';
import { localTemplates } from '../../local/template/templates.ts';
import { routes } from '../../shared/contract/routes.ts';
import { MINUTE } from '../../shared/platform/durations.ts';
import { grantChecker } from '../permissions/grant-checker.ts';
import { takeOverTime } from './clock.ts';
import { diceFor } from './dice.ts';
import { callService } from './services.ts';
import { createWitness } from './witness.ts';

const TOKEN = 'the-owner-of-the-simulation';
const silent = () => {};
const named = (name) => Object.assign(new Error('Injected'), { name });

// Nobody checks a signature here, and a client's retry budget would carry over from one schedule to the next.
SignatureV4.prototype.sign = async (request) => request;
StandardRetryStrategy.prototype.getCapacityCost = () => 0;

function gatewayEvent({ method, path }, { body, ...pathParameters }) {
  return {
    routeKey: `${method} ${path}`,
    rawPath: path.replace(/\{(\w+)\}/g, (_, name) => pathParameters[name]),
    rawQueryString: '',
    headers: { authorization: `Bearer ${TOKEN}` },
    pathParameters,
    requestContext: { http: { method } },
    body: JSON.stringify(body),
  };
}

/** The real handlers and the synthesized state machine, set up once. It takes over the process's timers for good. */
export async function openStage() {
  const callers = new AsyncLocalStorage();
  let run = null;
  let clock = null;

  async function handle(functionName, { headers, body }) {
    const operation = headers['x-amz-target'].split('.')[1];
    const input = JSON.parse(typeof body === 'string' ? body : new TextDecoder().decode(body));
    checkGrants(functionName, headers['x-amz-target'], input);
    const answer =
      operation === 'GetParameters'
        ? { status: 200, body: { Parameters: input.Names.map((Name) => ({ Name, Value: TOKEN })) } }
        : await callService(run, callers.getStore(), operation, input);
    return { response: { statusCode: answer.status, headers: {}, body: Buffer.from(JSON.stringify(answer.body)) } };
  }

  const assembly = await assemble({
    templates: await localTemplates(),
    env: { EMBEDDING_MODEL: 'lexical' },
    log: { info: silent, warn: silent, error: silent },
    onExecution: silent,
    now: () => clock.now(),
    random: () => run.dice.random(),
    adaptHost: (host, name) => ({ ...host, awsTransport: { ...host.awsTransport, handle: handle.bind(null, name) } }),
  });
  const checkGrants = grantChecker(assembly);
  const [machine] = assembly.blueprint.machines;
  clock = takeOverTime();
  // The jitter of retries.
  Math.random = () => run.dice.random();

  /** Once an invocation has ended, by returning, timing out or being killed, it hears nothing and calls nothing. */
  function invoke(functionName, event, started) {
    const { promise, resolve, reject } = Promise.withResolvers();
    const caller = { name: `${functionName}#${run.witness.next()}`, started, dead: false };
    const end = (settle) => (value) => {
      caller.dead = true;
      settle(value);
    };
    caller.kill = () => end(reject)(named('Runtime.ExitError'));
    clock.after(0, () => callers.run(caller, assembly.invoke, functionName, event).then(end(resolve), end(reject)));
    return promise;
  }

  /** Whether a delivery meets this mishap, which is far likelier than AWS would have it. */
  function befalls(mishap, weight) {
    const happens = run.dice.chance(run.faultRate * weight);
    if (happens) run.count(`deliveries.${mishap}`);
    return happens;
  }
  const delay = () => run.dice.upTo(befalls('delayed', 2) ? 3 * MINUTE : 40);

  const stepsOf = (started) => async (functionName, event) => {
    const deliver = () => clock.sleep(delay()).then(() => invoke(functionName, event, started));
    if (befalls('step_throttled', 1)) throw named('Lambda.TooManyRequestsException');
    if (befalls('step_dropped', 1)) throw named('Lambda.ServiceException');
    if (befalls('step_duplicated', 4)) deliver().catch(silent);
    const result = await deliver();
    if (befalls('step_answer_lost', 1)) throw named('Lambda.ServiceException');
    return result;
  };

  function startExecution({ name, input }) {
    const execution = { machine, name, arn: name, input: JSON.parse(input) };
    const steps = stepsOf(run.witness.next());
    const copies = befalls('execution_dropped', 2) ? 0 : befalls('execution_duplicated', 5) ? 2 : 1;
    run.count('executions');
    for (let i = 0; i < copies; i++) clock.after(delay(), () => runExecution(execution, steps).catch(silent));
  }

  /** Answers with the status, which is 500 if the function died. */
  async function request(name, input) {
    run.trace(`${name} ${JSON.stringify(input)}`);
    const answer = await invoke(routes[name].function, gatewayEvent(routes[name], input)).catch(silent);
    return { status: answer?.statusCode ?? 500, body: answer?.body };
  }

  /** Begins a run. What it does depends on these arguments alone. */
  function begin({ seed, table, at, faultRate = 0, without, count = silent }) {
    clock.reset(at);
    const lines = [];
    run = {
      ...{ clock, table, faultRate, without, count, lines, request, startExecution },
      dice: diceFor(seed),
      outages: new Set(),
      trace: (line) => lines.push(`${clock.now() - at} ${line}`),
      sweep: () => invoke('sweep', {}).catch(silent),
    };
    run.witness = createWitness(run);
    return run;
  }
  return { begin };
}
