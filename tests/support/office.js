// Small Word, Excel and PowerPoint files, written part by part.
import { strToU8, zipSync } from 'fflate'

const BASE = 'http://schemas.openxmlformats.org'
const RELATIONS = `${BASE}/officeDocument/2006/relationships`
const NAMES = `xmlns:w="${BASE}/wordprocessingml/2006/main" xmlns:a="${BASE}/drawingml/2006/main" xmlns:p="${BASE}/presentationml/2006/main" xmlns:r="${RELATIONS}"`

/** Each is a type and a target. Their ids are r0, r1 and so on. */
const related = (...all) =>
  `<Relationships xmlns="${BASE}/package/2006/relationships">${all.map(([type, target], at) => `<Relationship Id="r${at}" Type="${RELATIONS}/${type}" Target="${target}"/>`).join('')}</Relationships>`

function packed(main, parts) {
  const all = {
    '[Content_Types].xml': `<Types xmlns="${BASE}/package/2006/content-types"/>`,
    '_rels/.rels': related(['officeDocument', main]),
    ...parts,
  }
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(all).map(([path, text]) => [path, strToU8(text)]))))
}

/** A Word paragraph, in which every second run is bold. */
export const paragraph = (...runs) =>
  `<w:p>${runs.map((text, at) => `<w:r>${at % 2 ? '<w:rPr><w:b/></w:rPr>' : ''}<w:t xml:space="preserve">${text}</w:t></w:r>`).join('')}</w:p>`

export function docx(body, { header = '', footer = '' } = {}) {
  return packed('word/document.xml', {
    'word/document.xml': `<w:document ${NAMES}><w:body>${body}</w:body></w:document>`,
    'word/_rels/document.xml.rels': related(['header', 'header1.xml'], ['footer', '/word/footer1.xml']),
    'word/header1.xml': `<w:hdr ${NAMES}>${paragraph(header)}</w:hdr>`,
    'word/footer1.xml': `<w:ftr ${NAMES}>${paragraph(footer)}</w:ftr>`,
  })
}

/** One row of cells. Style 1 has thousands and two decimals, and style 2 is a Chinese date. */
export function xlsx(cells, settings = '') {
  return packed('xl/workbook.xml', {
    'xl/workbook.xml': `<workbook ${NAMES}><sheets><sheet name="费用" r:id="r0"/></sheets>${settings}</workbook>`,
    'xl/_rels/workbook.xml.rels': related(['worksheet', 'a.xml'], ['styles', 'b.xml'], ['sharedStrings', 'c.xml']),
    'xl/a.xml': `<worksheet><sheetData><row>${cells}</row></sheetData></worksheet>`,
    'xl/b.xml': `<styleSheet><numFmts><numFmt numFmtId="164" formatCode='yyyy"年"m"月"d"日"'/></numFmts><cellXfs><xf/><xf numFmtId="4"/><xf numFmtId="164"/></cellXfs></styleSheet>`,
    'xl/c.xml': '<sst><si><r><t>Gull </t></r><r><t>Cove</t></r></si><si><t>Unused</t></si></sst>',
  })
}

export const shape = (role, text) =>
  `<p:sp><p:nvSpPr><p:nvPr><p:ph type="${role}"/></p:nvPr></p:nvSpPr><p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`

/** One slide with a picture among its parts, and another slide that is not in the show. */
export function pptx(shapes, notes = '') {
  return packed('ppt/presentation.xml', {
    'ppt/presentation.xml': `<p:presentation ${NAMES}><p:sldIdLst><p:sldId id="256" r:id="r1"/></p:sldIdLst></p:presentation>`,
    'ppt/_rels/presentation.xml.rels': related(['slide', 'a.xml'], ['slide', 'b.xml']),
    'ppt/a.xml': `<p:sld ${NAMES}>${shape('title', 'Removed')}</p:sld>`,
    'ppt/b.xml': `<p:sld ${NAMES}>${shapes}</p:sld>`,
    'ppt/_rels/b.xml.rels': related(['notesSlide', 'c.xml'], ['slideLayout', 'd.xml'], ['image', 'e.png']),
    'ppt/c.xml': `<p:notes ${NAMES}>${shape('body', notes)}</p:notes>`,
    'ppt/d.xml': `<p:sldLayout ${NAMES}>${shape('title', 'Click to add title')}</p:sldLayout>`,
  })
}
