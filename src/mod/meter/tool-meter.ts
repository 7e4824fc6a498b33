import type { ToolCallResult } from 'claude-code'
import type { ToolEntry } from '../../core/entry.ts'
import { MAIN } from '../../core/request.ts'
import { nameTool } from '../../core/tool-call.ts'
import { toolEntry } from './tool-entry.ts'

type Call = { tool: string; agentId?: string | undefined }

/** Counts tool calls. A skill counts once, with the text that it adds, whether the model called it or the user typed it. */
export class ToolMeter {
  /** Calls of the Skill tool under way, with the size of what each has expanded to. */
  private readonly skills = new Map<Call, number>()

  constructor(private readonly emit: (entry: ToolEntry) => void) {}

  begin(call: Call): void {
    if (call.tool === 'Skill') this.skills.set(call, 0)
  }

  /** `result` is absent when the call threw. */
  end(call: Call, result: ToolCallResult | undefined): void {
    const entry = toolEntry(call, result)
    entry.resultSize += this.skills.get(call) ?? 0
    this.skills.delete(call)
    this.emit(entry)
  }

  skillExpanded(skill: string, size: number): void {
    // The model may leave out the plugin's name, which the host puts back.
    const call = [...this.skills.keys()].find((call) => `:${skill}`.endsWith(`:${nameTool(call.tool, call).target}`))
    if (call) this.skills.set(call, size)
    else this.emit({ ...nameTool('Skill', { skill }), agentId: MAIN, outcome: 'ok', resultSize: size })
  }
}
