import { speak } from '../../src/messages/language'

await speak('en')
