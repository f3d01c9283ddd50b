import * as fc from 'fast-check';

const fragments = [
  ...[
    'The dough rose',
    'we cut costs',
    'not',
    'Dr.',
    'e.g.',
    'v1.2',
    '1,000',
    '20%',
    '1.',
    '日本語です。',
    '👩‍👩‍👧',
    'é',
  ],
  ...[' ', ' ', '. ', '? ', '\n', '\n\n', '"', '“', '”', '(', ')', '*', '**', '# ', '#tag', '@sam', '```', '---\n'],
  ...[
    'https://example.com/a',
    '<think>',
    '</think>',
    '{"text":"',
    '"}',
    'Reply:',
    '[Name]',
    '%%',
    '[[',
    ']]',
    '\ud83d',
  ],
];

/** Any Unicode, and jumbles of the marks that the text rules look for. */
export const hostileText = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.array(fc.constantFrom(...fragments), { maxLength: 40, size: 'max' }).map((parts) => parts.join('')),
);

export const seeded = { seed: 7, numRuns: 300 };
