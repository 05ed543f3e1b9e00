// Word and DrawingML, the markup of slides, shapes and charts, give paragraphs, runs and tables the same names.
import type { XmlElement } from '@rgrove/parse-xml'
import { textIn, type Box, type DocumentPart, type Piece } from '../../domain/model/document'
import { isBlank } from '../../domain/model/words'
import { phrase } from '../../messages/phrase'
import type { Archive } from './archive'
import type { Gap } from './content'
import { allIn, childOf, childrenOf, isOn, nameOf, prefixed } from './xml'

export const box = (tag: Box['tag'], children: readonly Piece[]): Box => ({ tag, children })
export const table = (rows: readonly (readonly Box[])[]): Box =>
  box('table', [
    box(
      'tbody',
      rows.map((cells) => box('tr', cells)),
    ),
  ])
export const hasText = (pieces: readonly Piece[]): boolean => !isBlank(textIn(pieces))

const SIGNS = new Map(Object.entries({ br: '\n', cr: '\n', tab: '\t', ptab: '\t', noBreakHyphen: '-' }))

/** A paragraph's own text, without that of the text boxes in it. */
export function lineOf(paragraph: XmlElement | undefined): string {
  return allIn(paragraph, 't', 'pPr', 'txbxContent', ...SIGNS.keys())
    .map((each) => (nameOf(each) === 't' ? each.text : (SIGNS.get(nameOf(each)) ?? '')))
    .join('')
}

function cellsOf(row: XmlElement): Box[] {
  return allIn(row, 'tc')
    .filter(({ attributes }) => !isOn(attributes['hMerge']) && !isOn(attributes['vMerge']))
    .map((cell) => ({
      ...box('td', blocksIn(cell)),
      colSpan: Number(cell.attributes['gridSpan']) || 1,
      rowSpan: Number(cell.attributes['rowSpan']) || 1,
    }))
}

export function blocksIn(element: XmlElement | undefined): Box[] {
  return allIn(element, 'p', 'tbl').flatMap((block) => {
    if (nameOf(block) === 'tbl') return [table(allIn(block, 'tr').map(cellsOf))]
    const line = lineOf(block)
    return [...(isBlank(line) ? [] : [box('p', [line])]), ...allIn(block, 'txbxContent').flatMap(blocksIn)]
  })
}

/** A chart's titles, and the values that were saved with it. */
function chartOf(root: XmlElement): Box[] {
  function pointsOf(series: XmlElement | undefined, ...names: string[]): string[] {
    const points = names.flatMap((name) => allIn(childOf(series, name), 'v'))
    return points.map(({ text }) => text)
  }
  const all = allIn(root, 'ser')
  const rows = all.map((series) => [pointsOf(series, 'tx').join(' '), ...pointsOf(series, 'val', 'yVal')])
  const cells = [['', ...pointsOf(all[0], 'cat', 'xVal')], ...rows].map((row) => row.map((text) => box('td', [text])))
  return [...blocksIn(root), ...(hasText(cells.flat()) ? [table(cells)] : [])]
}

const ATTACHED = new Map<string, DocumentPart['kind']>([
  ['header', 'header'],
  ['footer', 'footer'],
  ['chart', 'chart'],
  ['chartEx', 'chart'],
  ['diagramData', 'drawing'],
  ['drawing', 'drawing'],
  ['comments', 'comments'],
])

function commentsOf(root: XmlElement): Box[] {
  const plain = allIn(root, 'text').map((text) => box('p', [childrenOf(text).length > 0 ? lineOf(text) : text.text]))
  return [...blocksIn(root), ...plain]
}

/** The text that a page, a sheet or a slide keeps in other parts. */
export function attachedTo(archive: Archive, from: string): DocumentPart[] {
  const parts = archive.relations(from).flatMap(({ type, path }): DocumentPart[] => {
    const kind = ATTACHED.get(type)
    if (!kind) return []
    const read = kind === 'chart' ? chartOf : kind === 'comments' ? commentsOf : blocksIn
    // A sheet's charts hang from its drawing.
    const charts = type === 'drawing' ? archive.relations(path, 'chart', 'chartEx') : []
    return [
      { kind, content: read(archive.xml(path)) },
      ...charts.map((chart) => ({ kind: 'chart' as const, content: chartOf(archive.xml(chart.path)) })),
    ]
  })
  // Each section of a Word file may repeat the same header.
  const distinct = new Map(parts.map((part) => [part.kind + textIn(part.content), part]))
  return [...distinct.values()].filter(({ content }) => hasText(content))
}

/** Another file inside a part, such as a web page or a workbook, which Office shows in place. */
export function embeddedGaps(archive: Archive, from: string): Gap[] {
  const isEmbedding = archive.relations(from, 'aFChunk', 'oleObject', 'package').length > 0
  return isEmbedding ? [{ hides: 'anything', cause: phrase('document.embedded') }] : []
}

/** Only formats that every browser draws, and that can carry no script. */
export function pictureOf(bytes: Buffer | undefined): Box {
  const start = bytes?.toString('latin1', 0, 4) ?? ''
  const format = Object.entries({ png: '\x89PNG', jpeg: '\xff\xd8\xff', gif: 'GIF8' }).find(([, sign]) =>
    start.startsWith(sign),
  )?.[0]
  return {
    ...box('img', []),
    ...(bytes && format && { src: `data:image/${format};base64,${bytes.toString('base64')}` }),
  }
}

export const pictureIdOf = (shape: XmlElement): string | undefined => prefixed(allIn(shape, 'blip')[0], 'embed')
