// The parts that the expressions for skimming are built from.

/** A string's inside that means the same undecoded. */
export const NAME = String.raw`[\w.:@/<>[\]-]+`

/** Any number of fields that hold no object or list. */
export const FIELDS = String.raw`(?:"\w+":(?:"[^"\\]*(?:\\.[^"\\]*)*"|[\w.-]+),)*?`

/** No expression is given more than this to look at, which keeps it far from overflowing its stack. */
export const MOST_BYTES = 2048
