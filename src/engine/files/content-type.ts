import { contentType } from 'mime-types'
import { extname } from 'node:path'

export function contentTypeOf(path: string): string {
  return contentType(extname(path)) || 'application/octet-stream'
}
