import type { XmlElement } from '@rgrove/parse-xml'
import { textIn, type Box, type DocumentPart } from '../../domain/model/document'
import { LIMITS } from '../../domain/model/limits'
import { isBlank } from '../../domain/model/words'
import { phrase } from '../../messages/phrase'
import { Archive } from './archive'
import { cellReader, type Cell } from './cells'
import { damaged, type Content, type Gap } from './content'
import { attachedTo, box, embeddedGaps, table } from './markup'
import { childOf, childrenOf, nameOf, prefixed } from './xml'

/** Counted from 1. */
type Place = Readonly<Record<'row' | 'column', number>>
type Placed = Cell & Place

function placeOf(reference: string | undefined): Place | undefined {
  const [, letters, row] = /^([A-Z]{1,3})(\d+)$/.exec(reference ?? '') ?? []
  if (!letters) return undefined
  return { row: Number(row), column: letters.split('').reduce((sum, letter) => sum * 26 + parseInt(letter, 36) - 9, 0) }
}

const lettersOf = (column: number): string =>
  column > 0 ? lettersOf(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26)) : ''

/** The cells that have something, by row. A row or a cell that gives no place follows the one before. */
function rowsOf(sheet: XmlElement, read: (cell: XmlElement) => Cell): Placed[][] {
  let row = 0
  return childrenOf(childOf(sheet, 'sheetData'), 'row').map((line) => {
    row = Number(line.attributes['r']) || row + 1
    let column = 0
    return childrenOf(line, 'c')
      .map((cell) => ({ ...read(cell), row, column: (column = placeOf(cell.attributes['r'])?.column ?? column + 1) }))
      .filter(({ shown, plain, formula }) => shown || plain || formula !== undefined)
  })
}

const isShown = ({ row, column }: Place): boolean => row <= LIMITS.previewRows && column <= LIMITS.previewColumns
const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index + 1)

function gridOf(sheet: XmlElement, cells: readonly Placed[]): Box[] {
  if (cells.length === 0) return []
  const [height, width] = [Math.max(...cells.map(({ row }) => row)), Math.max(...cells.map(({ column }) => column))]
  const byPlace = new Map(cells.map((cell) => [`${cell.row} ${cell.column}`, cell]))
  const merges = childrenOf(childOf(sheet, 'mergeCells')).flatMap(({ attributes }) => {
    const [from, to] = (attributes['ref'] ?? '').split(':').map(placeOf)
    return from && to && isShown(from) ? [{ from, to }] : []
  })
  function cellAt(row: number, column: number): Box[] {
    const here = { row, column }
    const { from = here, to = here } =
      merges.find(({ from, to }) => from.row <= row && row <= to.row && from.column <= column && column <= to.column) ??
      {}
    if (from.row !== row || from.column !== column) return []
    const { shown = '', formula = '', hides, isNumber } = byPlace.get(`${row} ${column}`) ?? {}
    const spans = { colSpan: Math.min(to.column, width) - column + 1, rowSpan: Math.min(to.row, height) - row + 1 }
    if (hides) return [{ ...box('td', [`=${formula || '…'}`]), ...spans, className: 'formula' }]
    return [{ ...box('td', [shown]), ...spans, ...(isNumber && { className: 'number' }) }]
  }
  const head = [0, ...upTo(width)].map((column) => box('th', [lettersOf(column)]))
  const rows = upTo(height).map((row) => [
    box('th', [String(row)]),
    ...upTo(width).flatMap((column) => cellAt(row, column)),
  ])
  return [table([head, ...rows])]
}

/** Codes such as `&C` and `&"Arial"` place and style the text, and `&&` is an ampersand. */
function marginsOf(sheet: XmlElement): DocumentPart[] {
  return childrenOf(childOf(sheet, 'headerFooter')).flatMap((margin) => {
    const text = margin.text.replace(/&(?:"[^"]*"|K[\dA-F+-]{6}|\d+|.)/g, (code) =>
      code === '&&' ? '&' : /^&[LCR]$/.test(code) ? '\t' : '',
    )
    return isBlank(text)
      ? []
      : [{ kind: nameOf(margin).endsWith('Header') ? 'header' : 'footer', content: [box('p', [text.trim()])] }]
  })
}

function gapsOf(sheet: string, cells: readonly Placed[]): Gap[] {
  const at = ({ row, column }: Place): string => `${sheet}!${lettersOf(column)}${row}`
  const gaps = (['anything', 'numbers'] as const).flatMap((hides): Gap[] => {
    const cell = cells.find((each) => each.hides === hides)
    return cell ? [{ hides, cause: phrase('document.uncalculated', { place: at(cell) }) }] : []
  })
  const sharing = cells.find(({ formula }) => formula === '')
  return sharing
    ? [...gaps, { hides: 'formulas', cause: phrase('document.shared-formula', { place: at(sharing) }) }]
    : gaps
}

export function readExcel(bytes: Buffer): Content {
  const archive = new Archive(bytes)
  const { path, root } = archive.main('workbook')
  const [read, related] = [cellReader(archive, path, root), archive.relations(path)]
  const sheets = childrenOf(childOf(root, 'sheets')).map((listed) => {
    const { name = '', state = 'visible' } = listed.attributes
    const own = related.find(({ id }) => id === prefixed(listed, 'id'))?.path
    if (!own) throw damaged(phrase('document.missing-part', { part: name }))
    const sheet = archive.xml(own)
    const rows = rowsOf(sheet, read)
    const cells = rows.flat()
    const extras = [...marginsOf(sheet), ...attachedTo(archive, own)]
    const gaps = [...gapsOf(name, cells), ...embeddedGaps(archive, own)]
    if (cells.length + extras.length === 0 && childOf(sheet, 'drawing'))
      gaps.push({ hides: 'anything', cause: phrase('document.picture-sheet', { name }) })
    const grid: DocumentPart = {
      kind: 'sheet',
      name,
      isHidden: state !== 'visible',
      content: gridOf(sheet, cells.filter(isShown)),
    }
    return { name, rows, cells, extras, gaps, grid }
  })
  const textBy = (spelling: 'shown' | 'plain'): string =>
    sheets
      .flatMap(({ name, rows, extras }) => [
        name,
        ...rows.map((row) => row.map((cell) => cell[spelling]).join('\t')),
        ...extras.map(({ content }) => textIn(content)),
      ])
      .join('\n\n')
  const cells = sheets.flatMap((sheet) => sheet.cells)
  return {
    parts: sheets.flatMap(({ grid, extras }) => [grid, ...extras]),
    texts: [...new Set([textBy('shown'), textBy('plain')])],
    formulas: cells.flatMap(({ formula }) => (formula ? `=${formula}` : [])).join('\n\n'),
    gaps: sheets.flatMap(({ gaps }) => gaps),
    isBlank: sheets.every((sheet) => sheet.cells.length + sheet.extras.length + sheet.gaps.length === 0),
    isCut: !cells.every(isShown),
    hasUncalculated: cells.some(({ hides }) => hides),
  }
}
