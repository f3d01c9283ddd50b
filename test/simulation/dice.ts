/** Seeded choices (mulberry32). */
export function diceFor(seed) {
  let state = seed;
  function random() {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), 1 | state);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  }
  return {
    random,
    chance: (share) => random() < share,
    upTo: (most) => Math.ceil(random() * most),
    pick: (options) => options[Math.floor(random() * options.length)],
  };
}
