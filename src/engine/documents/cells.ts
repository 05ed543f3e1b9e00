import type { XmlElement } from '@rgrove/parse-xml'
import { format, getFormatFromId, isDateFormat } from 'numfmt'
import { phrase } from '../../messages/phrase'
import type { Archive } from './archive'
import { damaged, type Gap } from './content'
import { lineOf } from './markup'
import { childOf, childrenOf, isOn } from './xml'

export interface Cell {
  /** As Excel shows it. */
  readonly shown: string
  /** A number without its format, or a date as 2026-01-31. */
  readonly plain: string
  readonly isNumber?: boolean
  /** Empty where it shares the formula of another cell. */
  readonly formula?: string | undefined
  /** Set for a formula that was saved with no result. */
  readonly hides?: Gap['hides']
}

const DAYS_FROM_1900_TO_1904 = 1462
/** With only these, a formula gives a number, or repeats a cell that is searched anyway. */
const ARITHMETIC = /\b(SUM|SUMPRODUCT|PRODUCT|AVERAGE|MEDIAN|MIN|MAX|COUNTA?|ROUND(UP|DOWN)?|ABS|SUBTOTAL)\(/gi
const isArithmetic = (formula: string): boolean => !/["&<>=]|[\w.]\(/.test(formula.replace(ARITHMETIC, '('))

/** Excel writes a control character as `_x000D_`. */
const unescaped = (text: string): string =>
  text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))

/** The number format of each cell style. */
function patternsOf(styles: XmlElement | undefined): string[] {
  const own = new Map(
    childrenOf(childOf(styles, 'numFmts')).map(({ attributes }) => [attributes['numFmtId'], attributes['formatCode']]),
  )
  return childrenOf(childOf(styles, 'cellXfs')).map(({ attributes: { numFmtId = '0' } }) => {
    const id = Number(numFmtId)
    // Only Chinese, Japanese and Korean editions have these built-in dates.
    const locale = (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? 'zh-CN' : 'en'
    return own.get(numFmtId) || getFormatFromId(id, locale) || 'General'
  })
}

/** Reads the cells of one workbook. */
export function cellReader(archive: Archive, path: string, workbook: XmlElement): (cell: XmlElement) => Cell {
  const partOf = (type: string): XmlElement | undefined =>
    archive.relations(path, type).map((part) => archive.xml(part.path))[0]
  const strings = childrenOf(partOf('sharedStrings'), 'si').map(lineOf)
  const patterns = patternsOf(partOf('styles'))
  const epoch = isOn(childOf(workbook, 'workbookPr')?.attributes['date1904']) ? DAYS_FROM_1900_TO_1904 : 0
  const recalculates = isOn(childOf(workbook, 'calcPr')?.attributes['fullCalcOnLoad'])

  function numberOf(value: number, pattern: string): Cell {
    const isDate = isDateFormat(pattern)
    const serial = isDate && value >= 1 ? value + epoch : value
    const iso = value < 1 ? 'hh:mm:ss' : Number.isInteger(value) ? 'yyyy-mm-dd' : 'yyyy-mm-dd hh:mm:ss'
    // Excel keeps 15 digits, so 0.1 + 0.2 is 0.3.
    const plain = isDate ? format(iso, serial, { throws: false }) : String(Number(value.toPrecision(15)))
    return { shown: format(pattern, serial, { throws: false, invalid: plain }).trim(), plain, isNumber: true }
  }

  function valueOf(cell: XmlElement, value: string, pattern: string): Cell {
    const { t: type = 'n', r: place = '' } = cell.attributes
    if (type === 'n' && value !== '' && Number.isFinite(Number(value))) return numberOf(Number(value), pattern)
    let text: string | undefined = value
    if (type === 's' && value !== '') text = strings[Number(value)]
    if (type === 'inlineStr') text = lineOf(childOf(cell, 'is'))
    if (type === 'b') text = String(isOn(value)).toUpperCase()
    if (text === undefined) throw damaged(phrase('document.missing-string', { place }))
    return { shown: unescaped(text), plain: unescaped(text) }
  }

  return (cell) => {
    const [formula, saved] = [childOf(cell, 'f')?.text, childOf(cell, 'v')?.text]
    const pattern = patterns[Number(cell.attributes['s'] ?? 0)] ?? 'General'
    // openpyxl saves no result. XlsxWriter saves 0, and asks Excel to calculate when it opens the file.
    const hasResult =
      saved === '' ? cell.attributes['t'] === 'str' : saved !== undefined && !(recalculates && saved === '0')
    if (formula === undefined || hasResult) return { ...valueOf(cell, saved ?? '', pattern), formula }
    const isWordless = pattern === 'General' || !/\p{L}/u.test(pattern)
    return { shown: '', plain: '', formula, hides: isArithmetic(formula) && isWordless ? 'numbers' : 'anything' }
  }
}
