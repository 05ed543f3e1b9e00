import { z } from 'zod'
import { SCORE_LABELS } from './rubric'

export const MOST_CRITERIA = 12
export const RubricText = z.string().trim().max(500)
const anchors = z.array(RubricText).length(SCORE_LABELS.length).readonly()

export const RubricSchema = z
  .array(z.object({ name: RubricText.min(1), about: RubricText, anchors }))
  .max(MOST_CRITERIA)
  .readonly()
