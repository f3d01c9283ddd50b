const segmenter = new Intl.Segmenter(undefined, { granularity: 'grapheme' });

export const graphemes = (text: string) => Array.from(segmenter.segment(text), ({ segment }) => segment);
