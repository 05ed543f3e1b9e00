import { PLACE_IDS, type PlaceId } from '../domain/model/place'
import { phrase } from '../messages/phrase'
import { BadValue } from './usage'

export function parsePlaces(text: string, earlier: readonly PlaceId[] = []): PlaceId[] {
  const places = text
    .split(',')
    .map((name) => PLACE_IDS.find((id) => id === name.trim().toLowerCase().replace('.', '-')))
  if (places.every((place) => place !== undefined)) return [...earlier, ...places]
  throw new BadValue(phrase('usage.give-places', { places: PLACE_IDS }))
}
