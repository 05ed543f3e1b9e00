// Front matter as people get it wrong, or right in unusual ways, made from a seed.
import * as fc from 'fast-check'

const oneOf = (...choices) => fc.constantFrom(...choices)
const mostly = (usual, weight, ...others) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight }, { arbitrary: oneOf(...others), weight: 1 })

const WORDS = oneOf(
  ...['Tide times', 'at sea', 'Use for: ports', 'high:low', 'ends with:', 'ebb --- flood', 'a---b', '-- so', '- item'],
  ...[
    '`tides`',
    '**Bold**',
    '*star',
    '&amp',
    '!loud',
    '%part',
    '@sailor',
    '[port]',
    '[a] [b]',
    '{port}',
    '{a: b}',
    ', so',
  ],
  ...[
    '"quoted"',
    "'single'",
    "it's",
    '6" of water',
    'C:\\tides\\new',
    '#harbour',
    'C#',
    '# note',
    '<port>',
    'a > b',
    '| bar',
  ],
  ...['? why', 'https://example.com/a#b', 'a\tb', 'two  spaces', 'no\u00a0break', '🌊', '$1', 'R&D'],
  ...['查询潮汐时间', '当用户问：几点退潮', '“潮高”', '全角\u3000空格', 'long '.repeat(215).trim(), '潮'.repeat(1600)],
)
const escaped = (text) => JSON.stringify(text)
const STYLES = [
  ...Array(5).fill((parts) => ` ${parts.join(' ')}`),
  (parts) => ` Tides ${parts.join(' ')}`,
  (parts) => ` Tides ${parts.join(' ')}`,
  (parts) => ` ${escaped(parts.join(' '))}`,
  (parts) => ` ${escaped(` ${parts.join('\n')} `)}`,
  (parts) => ` '${parts.join(' ').replaceAll("'", "''")}'`,
  (parts) => ` "${parts.join(' ')}"`,
  (parts) => ` '${parts.join(' ')}'`,
  (parts) => ` "${parts.join(' ')}`,
  (parts) => ` "Tides\n  ${parts.join('\n  ')}"`,
  (parts) => ` "Tides\n${parts.join('\n')}"`,
  ...['|', '|-', '|+', '>', '>-', '|2', '> # folded'].map((mark) => (parts) => ` ${mark}\n  ${parts.join('\n  ')}`),
  (parts) => ` >\n  ${parts.join('\n\n  ')}\n`,
  (parts) => ` |\n\t${parts.join('\n\t')}`,
  (parts) => ` |\n  Tides\n  ---\n  ${parts.join(' ')}`,
  (parts) => ` Tides\n  ${parts.join('\n  ')}`,
  (parts) => ` Tides\n${parts.join('\n')}`,
  (parts) => `\n  ${parts.join('\n  ')}`,
  (parts) => `\t${parts.join(' ')}`,
  (parts) => `   ${parts.join(' ')}  `,
  (parts) => parts.join(' '),
]
const VALUE = fc.oneof(
  {
    arbitrary: fc
      .tuple(oneOf(...STYLES), fc.array(WORDS, { minLength: 1, maxLength: 3 }))
      .map(([style, parts]) => style(parts)),
    weight: 8,
  },
  {
    arbitrary: oneOf(
      '',
      ' ""',
      ' " "',
      ' ~',
      ' null',
      ' 42',
      ' 1.10',
      ' true',
      ' no',
      ' 2024-01-31',
      ' [a, b]',
      '\n  - a\n  - b',
      '\n  en: a',
    ),
    weight: 1,
  },
)
const DESCRIPTION = fc
  .tuple(
    mostly('description:', 12, 'Description:', 'description :', '"description":', 'description：', 'summary:'),
    VALUE,
  )
  .map(([key, value]) => key + value)

/** Each has the skill's number in it, since an agent keeps one skill of a name. */
const NAME = mostly(
  'name: sw-N',
  2,
  ...[
    'name: "sw-N"',
    "name: 'sw-N'",
    'name: sw-other-N',
    'name: Sw Tides N',
    'name: 潮汐-N',
    'name: 7N',
    'name: sw:N',
    'name: sw/N',
  ],
  ...[
    'name: sw-N # short',
    'name:\tsw-N',
    'name: " sw-N "',
    'name: [sw-N]',
    'name: >-\n  sw-N',
    'name: sw: N',
    'Name: sw-N',
    '# no name',
  ],
  `name: ${'n'.repeat(64)}-N`,
)
const OTHER = fc.oneof(
  {
    arbitrary: oneOf(
      ...[
        'license: MIT',
        'version: 1.10',
        '# a comment',
        '# ---',
        '',
        'license: MIT\nlicense: MIT',
        'description: Again',
      ],
      ...['argument-hint: [port]', 'argument-hint: [port] [day|night]', 'argument-hint: <day: today>', 'globs: *.py'],
      ...[
        'allowed-tools: Bash(git:*), Read',
        'allowed-tools:\n- Read\n- Grep',
        'tags: [a, b',
        'tags: [a,\nb]',
        'stray words',
      ],
      ...[
        'metadata:\n  author: Ann',
        'metadata:\n\tauthor: Ann',
        'metadata:\n  note: a: b',
        'metadata: text',
        'metadata:',
      ],
      ...[
        'metadata: {"a": {"b": 1}}',
        'metadata:\n  name: inner-N\n  description: Inner',
        'metadata:\n  a: 1\n   b: 2',
        'metadata: [a]',
      ],
      ...[
        'metadata:\n  short-description: Short',
        'base: &a x\ncopy: *a',
        'kind: !custom x',
        '作者: 小明',
        'step2: a: b',
      ],
      ...['disable-model-invocation: true', 'disable-model-invocation: "true"', 'disable-model-invocation: false'],
      ...['user-invocable: false', 'paths: "*.csv"', 'paths: "**"', 'paths: []'],
    ),
    weight: 6,
  },
  { arbitrary: VALUE.map((value) => `when_to_use:${value}`), weight: 1 },
)
const BODY = oneOf('# Heading\n', '\nFirst line.\n\n---\n\nMore', `## ${'word '.repeat(30)}\n`, '#tag\n', '')
const FILE = fc.record({
  name: NAME,
  description: DESCRIPTION,
  others: fc.array(OTHER, { maxLength: 2 }),
  turn: mostly(0, 2, 1, 2),
  opening: mostly('---', 9, '--- ', '---\n', '\ufeff---', '\ufeff---', '\n---', ' ---', '----', '---yaml'),
  closing: mostly('---', 9, '--- ', '\n---', '----', ' ---', '...', '--- end'),
  body: BODY,
  end: mostly('\n', 4, '\r\n'),
})

/** The text of each SKILL.md, by its folder. */
export async function oddFrontMatters(seed, count) {
  return (await fc.sample(fc.noBias(FILE), { seed, numRuns: count })).map((file, index) => {
    const { name, description, others, turn, opening, closing, body, end } = file
    const number = String(index).padStart(4, '0')
    const fields = [name, description, ...others]
    const lines = [opening, ...fields.slice(turn), ...fields.slice(0, turn), closing, body]
    return [
      `sw-${number}`,
      lines
        .join('\n')
        .replace(/(?<=[-:/ 7])N\b/g, number)
        .replaceAll('\n', end),
    ]
  })
}
