import { Duration } from 'aws-cdk-lib';
import { AlarmStatusWidget, Dashboard, GraphWidget, type IMetric, Metric } from 'aws-cdk-lib/aws-cloudwatch';
import type { IStateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import type { Construct } from 'constructs';
import { METRIC_DIMENSION, METRIC_NAMESPACE, metrics } from '../../shared/contract/metrics.ts';
import type { Alarms } from './alarms.ts';
import type { Api } from './api.ts';
import type { WorkQueue } from './work-queue.ts';

type Props = {
  stage: string;
  api: Api;
  queues: Record<string, WorkQueue>;
  stateMachine: IStateMachine;
  alarms: Alarms;
};

const graph = (title: string, ...left: IMetric[]) => new GraphWidget({ title, left, width: 6 });

export function addDashboard(scope: Construct, { stage, api: { http }, queues, stateMachine, alarms }: Props): void {
  const dimensionsMap = { [METRIC_DIMENSION]: stage };
  const own = Object.entries(metrics).map(([metricName, { label }]) =>
    graph(label, new Metric({ namespace: METRIC_NAMESPACE, metricName, dimensionsMap, statistic: 'Sum' })),
  );
  const waits = Object.entries(queues).map(([label, { queue }]) =>
    queue.metricApproximateAgeOfOldestMessage({ label }),
  );
  new Dashboard(scope, 'Dashboard', {
    defaultInterval: Duration.days(1),
    widgets: [
      [new AlarmStatusWidget({ alarms: alarms.all, width: 24 })],
      own,
      [
        graph('Requests', http.metricCount(), http.metricClientError(), http.metricServerError()),
        graph('Time to answer', ...['p50', 'p99'].map((statistic) => http.metricLatency({ statistic }))),
        graph('Age of the oldest message', ...waits),
        graph('Executions', stateMachine.metricStarted(), stateMachine.metricFailed()),
      ],
    ],
  });
}
