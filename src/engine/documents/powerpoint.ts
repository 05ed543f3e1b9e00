import type { XmlElement } from '@rgrove/parse-xml'
import { textIn, type Box, type DocumentPart } from '../../domain/model/document'
import { phrase } from '../../messages/phrase'
import { Archive } from './archive'
import { damaged, type Content, type Gap } from './content'
import { attachedTo, blocksIn, box, embeddedGaps, hasText, pictureIdOf, pictureOf } from './markup'
import { allIn, childOf, nameOf, prefixed } from './xml'

/** What a shape is for in its slide's layout. Undefined for a free shape. */
function roleOf(shape: XmlElement): string | undefined {
  const placeholder = allIn(shape, 'ph')[0]
  return placeholder && (placeholder.attributes['type'] ?? 'body')
}

function shapeOf(shape: XmlElement): Box[] {
  const [role, blocks] = [roleOf(shape), blocksIn(shape)]
  if (role === 'title' || role === 'ctrTitle') return blocks.map(({ children }) => box('h2', children))
  const hasBullets =
    allIn(shape, 'buChar', 'buAutoNum').length > 0 || (role === 'body' && allIn(shape, 'buNone').length === 0)
  const isList = nameOf(shape) === 'sp' && hasBullets && blocks.length > 0
  return isList
    ? [
        box(
          'ul',
          blocks.map(({ children }) => box('li', children)),
        ),
      ]
    : blocks
}

/** The fixed text of a layout and its master shows on the slide. Their placeholders, such as "Click to add title", do not. */
function inheritedBy(archive: Archive, slide: string, known: Map<string, string>): void {
  for (const layout of archive.relations(slide, 'slideLayout')) {
    for (const { path } of [layout, ...archive.relations(layout.path, 'slideMaster')]) {
      if (known.has(path)) continue
      const fixed = allIn(archive.xml(path), 'sp').filter((shape) => !roleOf(shape))
      known.set(path, textIn(fixed.flatMap(blocksIn)))
    }
  }
}

function partsOf(archive: Archive, path: string, name: string, gaps: Gap[]): DocumentPart[] {
  const root = archive.xml(path)
  const images = archive.relations(path, 'image')
  const content = allIn(root, 'sp', 'pic', 'graphicFrame').flatMap((shape) => {
    if (nameOf(shape) !== 'pic') return shapeOf(shape)
    return [pictureOf(archive.bytes(images.find(({ id }) => id === pictureIdOf(shape))?.path ?? ''))]
  })
  if (images.length > 0 && !hasText(content))
    gaps.push({ hides: 'anything', cause: phrase('document.picture-slide', { number: name }) })
  gaps.push(...embeddedGaps(archive, path))
  const notes = archive
    .relations(path, 'notesSlide')
    .flatMap((part) => allIn(archive.xml(part.path), 'sp'))
    .filter((shape) => (roleOf(shape) ?? 'body') === 'body')
    .flatMap(blocksIn)
  return [
    { kind: 'slide', name, isHidden: ['0', 'false'].includes(root.attributes['show'] ?? ''), content },
    ...attachedTo(archive, path),
    ...(notes.length > 0 ? [{ kind: 'notes' as const, content: notes }] : []),
  ]
}

export function readPowerPoint(bytes: Buffer): Content {
  const archive = new Archive(bytes)
  const { path, root } = archive.main('presentation')
  const slides = archive.relations(path, 'slide')
  const gaps: Gap[] = []
  const inherited = new Map<string, string>()
  // The list gives the order. A deleted slide may still be in the archive.
  const parts = allIn(childOf(root, 'sldIdLst'), 'sldId').flatMap((listed, index) => {
    const slide = slides.find(({ id }) => id === prefixed(listed, 'id'))
    if (!slide) throw damaged(phrase('document.missing-slide', { number: index + 1 }))
    inheritedBy(archive, slide.path, inherited)
    return partsOf(archive, slide.path, String(index + 1), gaps)
  })
  const text = textIn(parts.flatMap(({ content }) => content))
  return { parts, texts: [text, ...inherited.values()], gaps, isBlank: parts.length === 0 }
}
