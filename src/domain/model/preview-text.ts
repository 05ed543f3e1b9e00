// How a deliverable's text is read for its preview, in the window and in a record alike.

const NAMESPACES = { xmlns: 'http://www.w3.org/2000/svg', 'xmlns:xlink': 'http://www.w3.org/1999/xlink' }

/** A page shows an SVG that declares no namespace, and an image does not. Nor does it with space before `<?xml`. */
export function withNamespaces(svg: string): string {
  return svg.replace(/^\s+(?=<\?xml)/, '').replace(/<svg(?=[\s/>])([^>]*)/i, (tag, attributes: string) => {
    const lacking = Object.entries(NAMESPACES).filter(
      ([name]) => (name === 'xmlns' || svg.includes('xlink:')) && !new RegExp(`\\s${name}\\s*=`).test(attributes),
    )
    return tag.slice(0, 4) + lacking.map(([name, address]) => ` ${name}="${address}"`).join('') + attributes
  })
}

/** It has to begin with a key, or else a rule, a sentence and another rule would be taken for it. */
const FRONT_MATTER =
  /^\ufeff?(---|\+\+\+)[ \t]*\r?\n((?:#.*\r?\n)*[^\s:=#*>][^\s:=]*[ \t]*[:=][^]*?)\r?\n\1[ \t]*(?:\r?\n|$)/

/** Markdown would make a heading of front matter. */
export function splitMarkdown(text: string): { frontMatter: string | null; body: string } {
  const [whole = '', , frontMatter = null] = FRONT_MATTER.exec(text) ?? []
  return { frontMatter, body: text.slice(whole.length) }
}
