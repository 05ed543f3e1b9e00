import { strToU8, zipSync } from 'fflate'

const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main'
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships'

/** An .xlsx file as Excel saves it, from rows by sheet. Texts are shared, and an empty row or cell is left out. */
export function workbook(sheets) {
  const texts = []
  const cell = (value, place) =>
    typeof value === 'string'
      ? `<c r="${place}" t="s"><v>${texts.push(value) - 1}</v></c>`
      : `<c r="${place}"${typeof value === 'boolean' ? ' t="b"' : ''}><v>${Number(value)}</v></c>`
  const row = (cells, at) =>
    `<row r="${at + 1}">${cells.map((value, column) => (value === '' ? '' : cell(value, 'ABCDEFGH'[column] + (at + 1)))).join('')}</row>`
  const names = Object.keys(sheets)
  const each = (write) => names.map((name, at) => write(name, at + 1)).join('')
  const files = {
    ...Object.fromEntries(
      names.map((name, at) => [
        `xl/worksheets/sheet${at + 1}.xml`,
        `<worksheet xmlns="${MAIN}"><sheetData>${sheets[name].map((cells, line) => (cells.length > 0 ? row(cells, line) : '')).join('')}</sheetData></worksheet>`,
      ]),
    ),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets>${each((name, id) => `<sheet name="${name}" sheetId="${id}" r:id="rId${id}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_, id) => `<Relationship Id="rId${id}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${id}.xml"/>`)}<Relationship Id="texts" Type="${RELATIONS}/sharedStrings" Target="sharedStrings.xml"/></Relationships>`,
    'xl/sharedStrings.xml': `<sst xmlns="${MAIN}">${texts.map((text) => `<si><t>${text}</t></si>`).join('')}</sst>`,
  }
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])))
}
