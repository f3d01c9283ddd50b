export const METRIC_NAMESPACE = 'Quillgate';

/** The only dimension: CloudWatch bills each value of one as a metric of its own, so there is none for accounts. */
export const METRIC_DIMENSION = 'Stage';

/** A function emits metrics when the first is `true`. The second holds the dimension's value. */
export const metricVariables = { enabled: 'QUILLGATE_METRICS', stage: 'QUILLGATE_STAGE' } as const;

/** The `event` of the log line that the alarm on unknown outcomes counts, with or without metrics. */
export const SEND_UNKNOWN = 'send_unknown';

/**
 * Only what AWS's own free metrics cannot tell. Each is the sum over the log lines of one `event`, which count as 1
 * unless `field` names their value.
 */
export const metrics = {
  DraftsPosted: { event: 'draft_posted', unit: 'Count', label: 'Drafts posted' },
  DraftsBlocked: { event: 'draft_blocked', unit: 'Count', label: 'Drafts that a gate blocked' },
  JobFailures: { event: 'job_failed', unit: 'Count', label: 'Failed tries of background jobs' },
  Spending: { event: 'call_paid', field: 'usd', unit: 'None', label: 'US dollars spent on models and networks' },
} as const;
