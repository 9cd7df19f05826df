import { availableParallelism } from 'node:os';
import { checkInteger } from '../../base/checks';
import { clamp } from '../../base/math/scalar';

export const MAX_JOBS = 256;

/** A thread takes about as long to start and warm up as it takes to make this many. */
const LEAST_TAKES_PER_THREAD = 100;

export function checkJobs(jobs: number | undefined): number {
  return checkInteger(jobs ?? Math.min(availableParallelism(), MAX_JOBS), 'jobs', 1, MAX_JOBS);
}

export function threadsFor(takes: number, jobs: number): number {
  return clamp(Math.floor(takes / LEAST_TAKES_PER_THREAD), 1, jobs);
}
