const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Hears of the first Ctrl-C or SIGTERM. The second ends the process at once. Returns the function that stops listening. */
export function onInterrupt(listener: (signal: NodeJS.Signals) => void): () => void {
  const stop = (): void => {
    for (const signal of SIGNALS) process.off(signal, hear);
  };
  const hear = (signal: NodeJS.Signals): void => {
    stop();
    listener(signal);
  };
  for (const signal of SIGNALS) process.on(signal, hear);
  return stop;
}
