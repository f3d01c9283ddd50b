// The readers of archives go through streams with `for await`, which older releases of Safari cannot do.
const streams: { [Symbol.asyncIterator]?: unknown } = ReadableStream.prototype;

streams[Symbol.asyncIterator] ??= async function* (this: ReadableStream) {
  const reader = this.getReader();
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
  } finally {
    // A stream that failed refuses with the error that is already on its way.
    await reader.cancel().catch(() => {});
  }
};
