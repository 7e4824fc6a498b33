const SOURCE = `const name = process.argv[1]
require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line)
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {}, prompts: {} }, serverInfo: { name, version: '1' } },
    'tools/list': { tools: [{ name, inputSchema: { type: 'object' } }] },
    'tools/call': { content: [{ type: 'text', text: name.padEnd(1234, 'x') }] },
    'prompts/list': { prompts: [{ name }] },
    'prompts/get': { messages: [{ role: 'user', content: { type: 'text', text: 'from the server' } }] },
  }[method]
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: result ?? {} }))
})`

/** An MCP server that gives `name` to itself, to one prompt, and to one tool, which answers 1,234 characters. */
export const mcpServer = (name) => ({ type: 'stdio', command: process.execPath, args: ['-e', SOURCE, name] })

export const MCP_SERVER = mcpServer('look_up')
