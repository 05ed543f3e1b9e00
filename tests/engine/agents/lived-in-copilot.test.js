import { describeLivedIn } from './lived-in.js'

describeLivedIn('copilot')
