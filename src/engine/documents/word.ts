import { parseXml, XmlElement, XmlText, type XmlNode } from '@rgrove/parse-xml'
import mammoth from 'mammoth'
import { TAGS, textIn, type Box, type DocumentPart, type Piece } from '../../domain/model/document'
import { phrase } from '../../messages/phrase'
import { Archive } from './archive'
import type { Content, Gap } from './content'
import { attachedTo, blocksIn, box, embeddedGaps, hasText, pictureOf, table } from './markup'
import { allIn } from './xml'

/** Keeps the tags that a page may have, and only the text of the rest. */
function piecesOf(node: XmlNode, pictures: readonly Box[]): Piece[] {
  if (node instanceof XmlText) return [node.text]
  if (!(node instanceof XmlElement)) return []
  const { name, attributes } = node
  if (name === 'br') return ['\n']
  if (name === 'img') return [pictures[Number(attributes['src'])] ?? pictureOf(undefined)]
  // The arrow that mammoth puts after a footnote.
  if (/^#(foot|end)note-ref-/.test(attributes['href'] ?? '')) return []
  const inside = (parent: XmlElement): Piece[] => parent.children.flatMap((child) => piecesOf(child, pictures))
  if (name === 'table') {
    const cellOf = (cell: XmlElement): Box => ({
      ...box(cell.name === 'th' ? 'th' : 'td', inside(cell)),
      colSpan: Number(cell.attributes['colspan']) || 1,
      rowSpan: Number(cell.attributes['rowspan']) || 1,
    })
    return [table(allIn(node, 'tr').map((row) => allIn(row, 'td', 'th').map(cellOf)))]
  }
  const tag = TAGS.find((each) => each === name)
  return tag ? [box(tag, inside(node))] : inside(node)
}

async function bodyOf(archive: Archive): Promise<Piece[]> {
  const pictures: Box[] = []
  const convertImage = mammoth.images.imgElement(async (image) => {
    const picture = pictureOf(await image.readAsBuffer().catch(() => undefined))
    return { src: String(pictures.push(picture) - 1) }
  })
  const { value } = await mammoth.convertToHtml(
    { buffer: archive.repacked() },
    // Not translated: mammoth's syntax.
    {
      convertImage,
      styleMap: ["p[style-name='Title'] => h1:fresh"],
      includeEmbeddedStyleMap: false,
      externalFileAccess: false,
    },
  )
  return parseXml(`<body>${value}</body>`).children.flatMap((node) => piecesOf(node, pictures))
}

export async function readWord(bytes: Buffer): Promise<Content> {
  const archive = new Archive(bytes)
  const { path, root } = archive.main('document')
  // Word refuses a file in which one of these is malformed, and mammoth may not.
  for (const part of archive.relations(path, 'styles', 'numbering', 'settings'))
    if (archive.bytes(part.path)) archive.xml(part.path)
  const notes = archive.relations(path, 'footnotes', 'endnotes').flatMap((part) => blocksIn(archive.xml(part.path)))
  // The search does not use mammoth's text, which lacks equations and has footnote marks inside sentences.
  const plain = [...blocksIn(root), ...notes]
  const attached = attachedTo(archive, path)
  // A file that only mammoth cannot read still shows its text.
  const body: DocumentPart = { kind: 'body', content: await bodyOf(archive).catch(() => plain) }
  const headers = attached.filter(({ kind }) => kind === 'header')
  const gaps: Gap[] = embeddedGaps(archive, path)
  if (!hasText(plain) && allIn(root, 'drawing', 'pict').length > 0)
    gaps.push({ hides: 'anything', cause: phrase('document.only-pictures') })
  return {
    parts: [...headers, body, ...attached.filter((part) => !headers.includes(part))],
    texts: [textIn([...plain, ...attached.flatMap(({ content }) => content)])],
    gaps,
    isBlank: plain.length + attached.length + gaps.length === 0,
  }
}
