const SOURCE = `const [, name, instructions] = process.argv
require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line)
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {}, prompts: {} }, serverInfo: { name, version: '1' }, instructions },
    'tools/list': { tools: [{ name, inputSchema: { type: 'object' } }] },
    'tools/call': { content: [{ type: 'text', text: name.padEnd(process.env.ANSWER_LENGTH ?? 1234, 'x') }] },
    'prompts/list': { prompts: [{ name }] },
    'prompts/get': { messages: [{ role: 'user', content: { type: 'text', text: 'from the server' } }] },
  }[method]
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: result ?? {} }))
})`

/** An MCP server that gives `name` to itself, to one prompt, and to one tool, which answers 1,234 characters. */
export const mcpServer = (name, ...instructions) => ({
  type: 'stdio',
  command: process.execPath,
  args: ['-e', SOURCE, name, ...instructions],
})

export const MCP_SERVER = mcpServer('look_up')
