export const EXIT = { failed: 1, misused: 2 } as const

/** Something that the user can put right. Its message names the cause and the fix, and needs no stack. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly exitCode: number = EXIT.failed,
  ) {
    super(message)
  }
}

export function misuse(message: string): Refusal {
  return new Refusal(message, EXIT.misused)
}
