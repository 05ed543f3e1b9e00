import { expect, test } from 'vitest'
import { splitMarkdown, withNamespaces } from '../../src/domain/model/preview-text'
import { rowsOf } from '../../src/renderer/previews/rows'

test.each([
  ['a.csv', 'note\nLow; then high\nCalm; dry', [['note'], ['Low; then high'], ['Calm; dry']]],
  ['a.csv', 'note\na;b\nc|d', [['note'], ['a;b'], ['c|d']]],
  ['a.csv', 'Low; then high\nCalm; dry', [['Low; then high'], ['Calm; dry']]],
  [
    'a.csv',
    'port;height\r\nCove;1,5\r\n',
    [
      ['port', 'height'],
      ['Cove', '1,5'],
    ],
  ],
  [
    'a.csv',
    'port,note\nCove,a;b;c',
    [
      ['port', 'note'],
      ['Cove', 'a;b;c'],
    ],
  ],
  ['a.csv', 'Title\nport,height', [['Title'], ['port', 'height']]],
  ['a.csv', 'sep=;\na,b;c', [['a,b', 'c']]],
  ['a.tsv', 'a,b\nc,d', [['a,b'], ['c,d']]],
])('the columns of %s with %j', (path, text, rows) => expect(rowsOf(path, text, 10)).toEqual(rows))

test.each([
  ['---\ntitle: A\n---\nText', 'title: A', 'Text'],
  ['\ufeff---\r\n# Note\r\n标题: 潮\r\n---', '# Note\r\n标题: 潮', ''],
  ['+++\ntitle = "A"\n+++\nText', 'title = "A"', 'Text'],
  ['---\nA rule, and then: another\n---\n', null, '---\nA rule, and then: another\n---\n'],
  ['---\ntitle: never closed', null, '---\ntitle: never closed'],
])('the front matter of %j', (text, frontMatter, body) => expect(splitMarkdown(text)).toEqual({ frontMatter, body }))

const [SVG, XLINK] = ['xmlns="http://www.w3.org/2000/svg"', 'xmlns:xlink="http://www.w3.org/1999/xlink"']

test.each([
  ['<svg/>', `<svg ${SVG}/>`],
  [
    `\n<?xml version="1.0"?><svg ${XLINK}><p xmlns="x"/></svg>`,
    `<?xml version="1.0"?><svg ${SVG} ${XLINK}><p xmlns="x"/></svg>`,
  ],
  [`<svg ${SVG}><use xlink:href="#a"/></svg>`, `<svg ${XLINK} ${SVG}><use xlink:href="#a"/></svg>`],
])('%j gets the namespaces that it lacks', (svg, whole) => expect(withNamespaces(svg)).toBe(whole))
