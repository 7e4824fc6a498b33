// Builds every program ahead of the tests: quicker on a first run than test files that each build what they need.
import { PROGRAMS, program } from '../harness/programs.ts'

for (const name of Object.keys(PROGRAMS)) console.log(await program(name))
