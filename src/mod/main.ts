// The entry point of dist/mod/turnmeter.js: all that the files in hooks/ may import.

export type { Host } from './host.ts'
export { type ApiEvent, apiEventOf } from './meter/api-event.ts'
export { observeStep } from './observe-step.ts'
export { Session } from './session.ts'
export type { ViewHost, ViewName } from './views/host.ts'
export { Views } from './views/views.ts'
