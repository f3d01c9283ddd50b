/** Makes a thing when it is first wanted, so that a cold start pays only for what its request uses. */
export function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}
