/** One line of the report. A figure without a goal of its own leaves out both `goal` and `met`. */
export type Figure = { what: string; figure: string; goal?: string; met?: boolean };

export const quantile = (values: readonly number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))] ?? Number.NaN;
