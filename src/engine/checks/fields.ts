export const STANDARD_FIELDS = ['name', 'description', 'license', 'compatibility', 'metadata', 'allowed-tools']

export const TEXT_FIELDS = ['description', 'when_to_use', 'argument-hint', 'compatibility', 'license']

/** No agent reads these, but Skillwalk does. */
export const OUR_FIELDS = ['version', 'dependencies', 'requires', 'env', 'mcp-servers']

export const ROUTING_FIELD = /^(triggers?([_-]\w+)?|when|priority|keywords|触发.*|优先级)$/i
