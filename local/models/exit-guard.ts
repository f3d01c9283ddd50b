// process.exit() terminates workers, and onnxruntime aborts the whole process if its thread is inside it just then.
// So an exit waits for the native call under way, and the worker begins no other.

const BUSY = 0;
const EXITING = 1;
const MAX_WAIT_MS = 5000;

/** For the main thread: hand `guard` to the worker, and call `release` once it has gone. */
export function guardExit(): { guard: Int32Array; release(): void } {
  const guard = new Int32Array(new SharedArrayBuffer(8));
  const waitForWorker = () => {
    Atomics.store(guard, EXITING, 1);
    Atomics.wait(guard, BUSY, 1, MAX_WAIT_MS);
  };
  process.on('exit', waitForWorker);
  return { guard, release: () => void process.off('exit', waitForWorker) };
}

/** For the worker. */
export async function guarded<T>(guard: Int32Array, nativeWork: () => Promise<T>): Promise<T> {
  Atomics.store(guard, BUSY, 1);
  try {
    if (Atomics.load(guard, EXITING)) return new Promise(() => {});
    return await nativeWork();
  } finally {
    Atomics.store(guard, BUSY, 0);
    Atomics.notify(guard, BUSY);
  }
}
