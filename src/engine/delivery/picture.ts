import { withNamespaces } from '../../domain/model/preview-text'

/** A file's bytes as `<img>` needs them. Latin-1 leaves every byte as it is, whatever the encoding. */
export function asPicture(path: string, content: Buffer): Buffer {
  return /\.svg$/i.test(path) ? Buffer.from(withNamespaces(content.toString('latin1')), 'latin1') : content
}
